"""Proving, simulating, replaying and playing. Written once, for every pack."""
