"""The built-in packs. The core finds them by entry point, like any other."""
