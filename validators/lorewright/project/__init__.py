"""The project file, and what it declares."""
