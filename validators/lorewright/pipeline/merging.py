"""Merges a record with what it inherits, and remembers who wrote each part."""

from __future__ import annotations

from collections.abc import Collection

from lorewright.project.heredity import Merge
from lorewright.records import Record
from lorewright.routes import Route
from lorewright.values import Step, Value, ValuePath, as_id, children


class Piece:
    """A value, and where it was written. Heirs share pieces, so none is ever changed."""

    __slots__ = ("_parts", "path", "record", "value")

    def __init__(self, value: Value, record: Record, path: ValuePath = ()) -> None:
        self.value = value
        self.record = record
        self.path = path
        self._parts: Value = None

    @property
    def parts(self) -> Value:
        """A piece for each child, in a map or a list as the value is."""
        if self._parts is None:
            parts = {
                step: Piece(child, self.record, (*self.path, step))
                for step, child in children(self.value)
            }
            self._parts = parts if type(self.value) is dict else list(parts.values())
        return self._parts

    def made_of(self, parts: dict[Step, Piece] | list[Piece]) -> Piece:
        """Another piece in this one's place."""
        if isinstance(parts, list):
            piece = Piece([part.value for part in parts], self.record, self.path)
        else:
            piece = Piece({key: part.value for key, part in parts.items()}, self.record, self.path)
        piece._parts = parts
        return piece

    def without(self, fields: Collection[str | None]) -> Piece:
        piece = Piece(dict(self.value), self.record, self.path)
        piece._parts = dict(self.parts)
        for field in fields:
            piece.value.pop(field, None)
            piece._parts.pop(field, None)
        return piece

    def writer(self, path: ValuePath) -> tuple[Record, ValuePath]:
        piece = self
        for depth, step in enumerate(path):
            try:
                piece = piece._parts[step]
            except (LookupError, TypeError):
                return piece.record, piece.path + path[depth:]
        return piece.record, piece.path


def heritable(piece: Piece, route: Route[Merge] | None) -> Piece:
    """Without the paths that are never inherited."""
    if route is None or type(piece.value) not in (dict, list):
        return piece
    kept = {}
    for step, part in children(piece.parts):
        onward = route[step]
        if _merge_at(onward).how != "never":
            kept[step] = heritable(part, onward)
    parts = kept if type(piece.value) is dict else list(kept.values())
    return piece if parts == piece.parts else piece.made_of(parts)


def merge(weak: Piece, strong: Piece, route: Route[Merge] | None, weak_first: bool) -> Piece:
    """`weak_first` is the order of the items of lists that are joined."""
    how, field = _merge_at(route)
    shape = type(strong.value)
    if weak is strong or how == "replace" or type(weak.value) is not shape:
        return strong
    if shape is dict:
        # Only the fields that both have take a step in Python: a parent may have thousands.
        piece = Piece(strong.value | weak.value, strong.record, strong.path)
        parts = piece._parts = strong.parts | weak.parts
        for key in filter(weak.parts.__contains__, strong.parts):
            onward = None if route is None else route[key]
            parts[key] = merge(weak.parts[key], strong.parts[key], onward, weak_first)
            piece.value[key] = parts[key].value
        return piece
    if shape is not list or route is None or how not in ("append", "by"):
        return strong
    first, second = (weak, strong) if weak_first else (strong, weak)
    items = list(first.parts)
    # Two parents may have the same item from an ancestor that they share.
    seen = set(second.parts).intersection(items)
    keyed = reversed(range(len(items))) if field else ()
    positions = {_key(items[position], field): position for position in keyed}
    positions.pop(None, None)
    for item in second.parts:
        position = positions.pop(_key(item, field), None) if field else None
        if position is not None:
            pair = (items[position], item) if weak_first else (item, items[position])
            items[position] = merge(*pair, route[position], weak_first)
        elif item not in seen:
            items.append(item)
    return strong.made_of(items)


def _key(item: Piece, field: str) -> str | None:
    return as_id(item.value.get(field)) if type(item.value) is dict else None


_USUAL = Merge("")


def _merge_at(route: Route[Merge] | None) -> Merge:
    return route.marks[-1] if route is not None and route.marks else _USUAL
