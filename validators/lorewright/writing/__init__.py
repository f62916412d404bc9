"""Writing files so that an interruption loses nothing."""
