"""Changes to the content: planned as edits, checked by a second run, and only then written."""
