"""Numbers, and the formulas of portals."""

from lorewright.packs.dungeon.notation.syntax import Node
from lorewright_engine.dungeon.loading import LARGEST_NUMBER


def number(node: Node) -> float | None:
    """None unless it is one number, with or without a sign."""
    if node.kind in ("minus", "sum") and len(node.parts) == 1:
        inner = number(node.parts[0])
        return -inner if inner is not None and node.kind == "minus" else inner
    if node.kind != "number":
        return None
    if (value := float(node.word)) > LARGEST_NUMBER:
        raise node.error(f"a number is at most {LARGEST_NUMBER:,}")
    return value if value % 1 else int(value)


def linear(node: Node, unknown: str) -> tuple[int, int] | None:
    """The slope and offset. None unless it is linear, in whole numbers of a sane size."""
    if (value := number(node)) is not None:
        return None if value % 1 else (0, int(value))
    if node.kind == "name":
        return (1, 0) if node.word == unknown else None
    if node.kind not in ("minus", "sum", "product"):
        return None
    slope, offset = 0, {"minus": -1, "sum": 0, "product": 1}[node.kind]
    for part in node.parts:
        if (term := linear(part, unknown)) is None:
            return None
        if node.kind == "sum":
            slope, offset = slope + term[0], offset + term[1]
        elif slope and term[0]:
            return None
        else:
            slope, offset = slope * term[1] + offset * term[0], offset * term[1]
        if max(abs(slope), abs(offset)) > LARGEST_NUMBER:
            return None
    return slope, offset
