"""What a change means: the work tree beside an earlier revision."""
