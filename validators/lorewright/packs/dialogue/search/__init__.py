"""Searches the states of a whole campaign."""
