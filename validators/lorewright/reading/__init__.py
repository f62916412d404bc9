"""Bytes to values, and a path in those values back to its position."""
