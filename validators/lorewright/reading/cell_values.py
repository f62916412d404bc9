"""Cells as the values that are expected of them: `007` is text or a number, as a schema says."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from lorewright.reading import cell_lists
from lorewright.reading.cell_numbers import AmbiguousNumberError, Numbers, readings
from lorewright.reading.grid import Cell, text_of
from lorewright.reading.layout import Node
from lorewright.reading.table import Column, Columns, Table
from lorewright.values import Step, Value, ValuePath
from lorewright.wording import quote

# What spreadsheets write for a boolean, in their several languages.
_BOOLEANS = {
    **dict.fromkeys(("true", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar"), True),
    **dict.fromkeys(("false", "falsch", "faux", "falso", "onwaar"), False),
}
# What people write for one. These count only where nothing but a boolean will do.
_ANSWERS = {
    **dict.fromkeys(("1", "yes", "y", "x", "ja", "oui"), True),
    **dict.fromkeys(("0", "no", "n", "nein", "non"), False),
}
# `007` and `12E3` are more likely codes than numbers.
_CODE = re.compile(r"[-+]?0[0-9]|[0-9]+[eE][0-9]+$")
_NUMERIC = frozenset(("integer", "number"))
_SCALAR = _NUMERIC | {"string", "boolean"}


class Expected:
    """What may stand at one place of a record. This base expects nothing in particular."""

    # The names of JSON Schema. Empty when any will do.
    types: frozenset[str] = frozenset()
    # The only values allowed, if they are listed.
    options: Sequence[Value] = ()
    # Fields that must be there and may be null: an empty cell gives them that.
    nulls: Sequence[str] = ()

    def child(self, step: Step) -> Expected:
        return self

    def given(self, fields: Mapping[str, Value]) -> Expected:
        """The same, knowing these cells: one of them may choose a branch of a union."""
        return self


class Doubt(NamedTuple):
    """A cell that could be read in two ways."""

    path: ValuePath
    message: str
    hint: str


class _DoubtError(Exception):
    pass


class RowReader:
    def __init__(
        self,
        table: Table,
        lists: Collection[ValuePath] = (),
        names: Collection[ValuePath] = (),
    ) -> None:
        """Where nothing is expected, cells at `lists` are lists, and those at `names` are ids."""
        self._table = table
        self._numbers = Numbers(table)
        self._lists = {c for c in table.columns if c.is_list or c.path in lists}
        self._names = {c for c in table.columns if c.path in names}
        self._guesses: dict[tuple[Column, bool], frozenset[str]] = {}
        # Most columns hold the same few texts again and again.
        self._scalars: dict[tuple[Column, Expected, str], Value] = {}
        self._doubts: list[Doubt] = []

    def read(self, row: dict[str, Value], expected: Expected) -> tuple[Value, list[Doubt]]:
        self._doubts = []
        return self._fields(row, self._table.nested, expected, ()), self._doubts

    def _fields(
        self, cells: dict[str, Value], columns: Columns, expected: Expected, path: ValuePath
    ) -> Value:
        expected = expected.given(cells)
        if path and _is_numbered(columns, expected):
            return self._items(cells, columns, expected, path)
        value = {}
        for key, cell in cells.items():
            column, wanted = columns[key], expected.child(key)
            try:
                value[key] = self._scalars[column, wanted, cell]  # type: ignore[index]
            except (KeyError, TypeError):
                value[key] = self._field(cell, column, wanted, (*path, key))
        for key in expected.nulls:
            if key in columns:
                value.setdefault(key, None)
        return value

    def _items(
        self, cells: dict[str, Value], columns: Columns, expected: Expected, path: ValuePath
    ) -> list[Value]:
        keys = self._table.places(columns, cells)
        while keys[-1] not in cells:
            keys.pop()
        items = []
        for index, key in enumerate(keys):
            wanted, where = expected.child(index), (*path, index)
            if key in cells:
                items.append(self._field(cells[key], columns[key], wanted, where))
                continue
            if wanted.types and "null" not in wanted.types:
                message = "this place of the list is empty, but a later one is filled"
                hint = "fill it in or, if later items may move up, give the kind `listGaps: close`"
                self._doubts.append(Doubt(where, message, hint))
            items.append(None)
        return items

    def _field(
        self, cell: Value, column: Column | Columns, expected: Expected, path: ValuePath
    ) -> Value:
        if not isinstance(column, Column):
            return self._fields(cell, column, expected, path)
        try:
            value = self._cell(cell, column, expected)
        except _DoubtError as error:
            self._doubts.append(Doubt(path, *error.args))
            return cell
        if type(cell) is str and type(value) not in (dict, list):
            self._scalars[column, expected, cell] = value
        return value

    def _cell(self, cell: Cell, column: Column, expected: Expected) -> Value:
        types = expected.types
        takes_list = "array" in types or column.is_list or (not types and column in self._lists)
        only_list = takes_list and (column.is_list or types.isdisjoint(_SCALAR))
        if not isinstance(cell, str):
            if only_list:
                return [self._scalar(cell, column, expected.child(0), is_item=True)]
        elif takes_list or "object" in types:
            separator = self._table.separator(column)
            has_items = takes_list and (only_list or separator in cell)
            if has_items or cell_lists.is_bracketed(cell):
                self._refuse_fraction_or_pair(cell, column, expected)
                return self._node(cell_lists.parse(cell, separator), column, expected)
        return self._scalar(cell, column, expected, is_item=False)

    def _refuse_fraction_or_pair(self, text: str, column: Column, expected: Expected) -> None:
        table = self._table
        if table.options.list_separator or table.separator(column) != ",":
            return
        takes_fractions = "number" in expected.child(0).types or not expected.child(0).types
        is_a_fraction = takes_fractions and "," in text and "," in readings(text)
        if is_a_fraction and self._numbers.has_decimal_commas(column):
            hint = "give the kind a `listSeparator`, such as `|` or `,`"
            raise _DoubtError(f"{quote(text)} may be one number, or a list of two", hint)

    def _node(self, node: Node, column: Column, expected: Expected) -> Value:
        if node.shape == "list":
            items = enumerate(node.children)
            return [self._node(item, column, expected.child(index)) for index, item in items]
        if node.shape == "map":
            expected = expected.given({key.text: value.text for key, value in node.entries})
            return {k.text: self._node(v, column, expected.child(k.text)) for k, v in node.entries}
        if node.style == "quoted":
            return node.text
        if node.style == "plain" and not expected.types.intersection(["string"]):
            # Between brackets, numbers and null are written as in JSON.
            number = None if _CODE.match(node.text) else readings(node.text).get(".")
            if number is not None or node.text in ("null", ""):
                return number
            return _BOOLEANS.get(node.text.lower(), node.text)
        return self._scalar(node.text, column, expected, is_item=True)

    def _scalar(self, cell: Cell, column: Column, expected: Expected, is_item: bool) -> Value:
        types = expected.types
        if not isinstance(cell, str):
            is_fit = "boolean" in types if type(cell) is bool else not types.isdisjoint(_NUMERIC)
            if is_fit or types.isdisjoint(("string", "boolean")):
                return text_of(cell) if column in self._names and type(cell) is float else cell
            cell = text_of(cell)
        if cell in expected.options:
            return cell
        types = types or self._guess(column, is_item)
        word, is_text = cell.strip().lower(), "string" in types
        if not types.isdisjoint(_NUMERIC) and not (is_text and _CODE.match(word)):
            number = self._number(word, column)
            if number is not None and "number" in types:
                return number
            # A spreadsheet saves a long whole number as `1.23457E+11`, and loses its last digits.
            if number is not None and "e" not in word:
                return int(number) if number % 1 == 0 else number
        if "boolean" in types and (word in _BOOLEANS or (word in _ANSWERS and not is_text)):
            return as_boolean(word)
        return None if word == "null" and "null" in types and not is_text else cell

    def _number(self, text: str, column: Column) -> Value:
        try:
            return self._numbers.read(text, column)
        except AmbiguousNumberError as error:
            message = f"{quote(text)} may be {error.readings[0]} or {error.readings[1]}"
            hint = 'give the kind `decimal: "."` or `decimal: ","`, the mark before a fraction'
            raise _DoubtError(message, hint) from None

    def _guess(self, column: Column, is_item: bool) -> frozenset[str]:
        """A column has one type, so a name such as `1984` among other names stays text."""
        if (column, is_item) not in self._guesses:
            texts = [cell for cell in self._table.cells(column) if isinstance(cell, str)]
            if is_item:
                texts = [item for text in texts for item in self._table.split(column, text)]
            guess = "string"
            if column in self._names:
                guess = "integer" if all(map(_is_plain_integer, texts)) else guess
            elif all(text.lower() in _BOOLEANS for text in texts):
                guess = "boolean"
            elif all(self._looks_like_a_number(text, column) for text in texts):
                guess = "number"
            self._guesses[column, is_item] = frozenset([guess])
        return self._guesses[column, is_item]

    def _looks_like_a_number(self, text: str, column: Column) -> bool:
        found = {} if _CODE.match(text) else readings(text)
        # Where commas part the cells, `1,5` is as likely to be two numbers.
        return "." in found or ("," in found and self._numbers.has_decimal_commas(column))


def _is_plain_integer(text: str) -> bool:
    return bool(re.fullmatch(r"0|-?[1-9][0-9]{0,99}", text))


def _is_numbered(columns: Columns, expected: Expected) -> bool:
    """`drops.0` and `drops.1` make a list, unless a map is expected."""
    if expected.types and "array" not in expected.types:
        return False
    return all(key.isascii() and key.isdigit() and len(key) < 10 for key in columns)


def as_boolean(text: str) -> bool | None:
    return _BOOLEANS.get(text.lower(), _ANSWERS.get(text.lower()))
