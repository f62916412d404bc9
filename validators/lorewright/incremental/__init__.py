"""Runs of one project that follow each other, as in an editor. A single run imports none of it."""
