"""The stages of a run: discover, read, expand, shape, link, check, emit."""
