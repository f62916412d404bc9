"""The forms of a declared rule: what must hold of the values that it selects."""
