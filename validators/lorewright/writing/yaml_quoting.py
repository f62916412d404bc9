"""Which text needs quotes in YAML, and how it gets them."""

import json
import re

from lorewright.values import Value

# What YAML 1.2 reads as something else than text, and what the readers of YAML 1.1 do.
_NOT_PLAIN = re.compile(
    r"""(?:null|~|true|false|yes|no|on|off|y|n|<<|=|[-+]?\.(?:inf|nan))$
    | [-+]?(?:0[xob][0-9a-f_]+|(?=[._:]*[0-9]|[._]*_)[0-9_.:]+(?:e[-+]?[0-9]+)?)$
    | [0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:$|[t ])
    | [-?:,\[\]{}\#&*!|>'"%@`\s] | \.\.\. | .*(?::\s|\s\#|[:\s]$|\s-$)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
ENDS_FLOW_TEXT = set(",[]{}?")


def may_be_plain(text: str, in_flow: bool = True) -> bool:
    """Whether YAML reads it as this text with no quotes. What may in brackets may anywhere."""
    return (
        text.isprintable()
        and (not in_flow or ENDS_FLOW_TEXT.isdisjoint(text))
        and not _NOT_PLAIN.match(text or " ")
    )


def scalar(value: Value, in_flow: bool) -> str:
    if isinstance(value, str):
        if may_be_plain(value, in_flow):
            return value
        if value.isprintable() and "'" not in value:
            return f"'{value}'"
    text = json.dumps(value, ensure_ascii=False)
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else _escaped(ord(each)) for each in text)


def _escaped(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
