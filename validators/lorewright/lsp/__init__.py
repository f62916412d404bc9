"""The language server. It asks the same pipeline as the command line, over unsaved text."""
