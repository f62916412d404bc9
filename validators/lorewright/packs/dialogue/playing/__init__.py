"""Dialogues and campaigns as the core plays them."""
