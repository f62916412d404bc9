"""A level as the core plays it."""
