"""Fuzzing: one mutator, a table of targets, and what must hold whatever the input."""
