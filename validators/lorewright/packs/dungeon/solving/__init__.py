"""Searches picks, layouts and casts, and makes new levels."""
