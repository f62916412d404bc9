"""YAML's custom tags, as the field that `tagField` makes of them."""

import re

# Holds what is tagged, when that is not a map.
VALUE_FIELD = "value"

_CUSTOM = r"!<(?!tag:yaml\.org,2002:)!?(?:type:)?(.+)>|!(?![!<])(?:type:)?(.+)"


def custom_name(tag: str | None) -> str | None:
    """`Heal` for `!Heal` and `!type:Heal`. None for a standard tag."""
    found = re.fullmatch(_CUSTOM, tag) if tag else None
    return found[1] or found[2] if found else None
