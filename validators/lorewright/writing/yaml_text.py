"""YAML as a person would write it: blocks, with short inner parts on one line."""

import io
from collections.abc import Collection

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from lorewright.values import Value, children
from lorewright.writing.yaml_lines import WIDEST_FLOW


def flow(value: Value) -> str:
    """On one line."""
    wrapped = _dump(_styled({"v": value}, depth=0, block_depth=0, one_line=True))
    return wrapped.removeprefix("{v: ").removesuffix("}\n")


def block(value: Value, block_depth: int = 1, spaced: Collection[int] = ()) -> str:
    """Maps above `block_depth` always have a line a field.

    A blank line parts the entries at each indentation in `spaced`.
    """
    lines: list[str] = []
    styled = _styled(value if spaced else _with_paragraphs(value), 0, block_depth)
    for line in _dump(styled).splitlines():
        indent = len(line) - len(line.lstrip(" "))
        is_first = not lines or len(lines[-1]) - len(lines[-1].lstrip(" ")) < indent
        if indent in spaced and not is_first:
            lines.append("")
        lines.append(line)
    return "\n".join(lines) + "\n"


def _with_paragraphs(value: Value) -> Value:
    """Text of several lines is written as it reads, where a block can hold it exactly."""
    if isinstance(value, dict):
        return {key: _with_paragraphs(child) for key, child in value.items()}
    if isinstance(value, list):
        return list(map(_with_paragraphs, value))
    if isinstance(value, str) and "\n" in value and value == value.strip():
        lines = value.split("\n")
        if all(line.isprintable() and line == line.rstrip() for line in lines):
            return LiteralScalarString(value)
    return value


def _styled(value: Value, depth: int, block_depth: int, one_line: bool = False) -> Value:
    if isinstance(value, LiteralScalarString) and not one_line:
        return value
    if isinstance(value, str):
        # Quotes keep these safe from readers of YAML 1.1, and from being folded over lines.
        is_risky = value.lower() in ("y", "n", "yes", "no", "on", "off", "<<") or "?" in value
        # The library would leave this bare within brackets, where it is no text.
        is_risky = is_risky or value.startswith(":")
        return DoubleQuotedScalarString(value) if is_risky or not value.isprintable() else value
    if not isinstance(value, dict | list):
        return value
    one_line = one_line or (depth >= block_depth and _fits_on_a_line(value, depth))
    styled: Value
    if isinstance(value, dict):
        styled = CommentedMap(
            (_styled(key, 0, 0), _styled(child, depth + 1, block_depth, one_line))
            for key, child in value.items()
        )
    else:
        styled = CommentedSeq(_styled(item, depth + 1, block_depth, one_line) for item in value)
    if one_line:
        styled.fa.set_flow_style()
    return styled


def _fits_on_a_line(value: Value, depth: int) -> bool:
    def has_list_of_maps(part: Value) -> bool:
        return any(
            (isinstance(part, list) and isinstance(child, dict)) or has_list_of_maps(child)
            for _, child in children(part)
        )

    written = str(value).replace("'", "")
    is_short = len(written) + 2 * depth <= WIDEST_FLOW and "\\n" not in written
    return is_short and not has_list_of_maps(value)


def _dump(styled: Value) -> str:
    yaml = YAML()
    yaml.width = 2**30
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    stream = io.StringIO()
    yaml.dump(styled, stream)
    return stream.getvalue()
