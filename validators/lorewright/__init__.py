"""A compiler for game content."""

__version__ = "0.1.0"
