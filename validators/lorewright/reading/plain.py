"""Whether parsed values are plain JSON: text keys, finite numbers, and a bounded depth."""

from functools import cache

import jsonschema_rs

from lorewright import limits
from lorewright.values import Value

_SCALARS = ["string", "number", "boolean", "null"]
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789abcdefABCDEF", b"0" * 21)


@cache
def _validator() -> jsonschema_rs.Validator:
    # A schema for each level does this walk natively, several times as fast as Python can.
    levels: dict[str, Value] = {str(limits.NESTING): {"type": _SCALARS}}
    for level in range(limits.NESTING):
        inner = {"$ref": f"#/$defs/{level + 1}"}
        levels[str(level)] = {
            "type": [*_SCALARS, "array", "object"],
            "items": inner,
            "additionalProperties": inner,
        }
    schema = {"$defs": levels, "items": {"$ref": "#/$defs/0"}}
    return jsonschema_rs.Draft202012Validator(schema, offline=True)


def may_have_long_numbers(text: str) -> bool:
    """So long a run of digits shows in every 40th character too, which is quicker to search."""
    return all(
        b"0" * (limits.NUMBER_DIGITS // stride)
        in text[::stride].encode().translate(_DIGITS_AS_ZERO)
        for stride in (40, 1)
    )


def are_plain(documents: list[Value]) -> bool:
    try:
        return _validator().is_valid(documents)
    except ValueError:
        return False
