"""The Dive as the core plays, simulates and proves it."""
