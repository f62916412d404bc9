"""Builds the shape of a kind's records, a whole column of values at a time."""

from collections import deque
from collections.abc import Mapping, Sequence

from lorewright.inferring.forms import is_tuple, keys_are_data, sort_of, tag_field
from lorewright.inferring.likeness import evenness, likeness, sample, usage
from lorewright.inferring.shapes import Entries, Fields, Form, Shape, Tagged
from lorewright.values import Value

# Values, each with the position of its record.
_Column = list[tuple[Value, int]]
# The nearest field, and the steps taken since.
_Site = tuple[str, str]


def profile(
    values: Sequence[Value], ids: Mapping[str, object], has_fields: bool, merges: bool
) -> Shape:
    """`has_fields` says that a record's own keys are fields, and `merges` that it may inherit."""
    root = Shape()
    if has_fields and (maps := [value for value in values if type(value) is dict]):
        tag = None if merges else tag_field(maps)
        root.form = Tagged(tag, Shape(tag)) if tag else Fields()
    _Profiler(ids, merges).fill(root, [(value, owner) for owner, value in enumerate(values)])
    return root


def by_place(shape: Shape) -> list[Shape]:
    """The shape's lists of scalars, taken place by place."""
    tupled = Shape(shape.name, shape.outer_name, places=[Shape(shape.name, shape.outer_name)])
    _Profiler({}, merges=False).fill(tupled, shape.lists)
    return tupled.places


class _Profiler:
    def __init__(self, ids: Mapping[str, object], merges: bool) -> None:
        self._ids = ids
        self._merges = merges
        self._pending: deque[tuple[Shape, _Column, str]] = deque()
        self._by_site: dict[_Site, list[tuple[Form, dict[str, float]]]] = {}
        self._unions: list[Tagged] = []

    def fill(self, root: Shape, column: _Column) -> None:
        self._pending.append((root, column, ""))
        while self._pending:
            self._add(*self._pending.popleft())

    def _add(self, shape: Shape, column: _Column, steps: str) -> None:
        by_type: dict[type, _Column] = {}
        for pair in column:
            by_type.setdefault(type(pair[0]), []).append(pair)
        shape.types.update({sort: len(pairs) for sort, pairs in by_type.items()})
        for text, owner in by_type.get(str, ()):
            shape.texts.append(text)
            shape.owners.append(owner)
        shape.numbers.update(number for number, _ in by_type.get(int, ()))
        shape.flags.update(flag for flag, _ in by_type.get(bool, ()))
        if lists := by_type.get(list):
            self._add_lists(shape, lists, steps + "[]")
        if maps := by_type.get(dict):
            shape.form = shape.form or self._form_for(shape, [each for each, _ in maps], steps)
            self._add_maps(shape, shape.form, maps, steps)

    def _add_lists(self, shape: Shape, lists: _Column, steps: str) -> None:
        shape.lists += lists
        if shape.places or (not shape.items and is_tuple([each for each, _ in lists])):
            for place in range(max(len(each) for each, _ in lists)):
                if place == len(shape.places):
                    shape.places.append(Shape(shape.name, shape.outer_name))
                column = [(each[place], owner) for each, owner in lists if place < len(each)]
                self._pending.append((shape.places[place], column, f"{steps}{place}"))
        elif column := [(item, owner) for each, owner in lists for item in each]:
            shape.items = shape.items or Shape(shape.name, shape.outer_name)
            self._pending.append((shape.items, column, steps))

    def _add_maps(self, shape: Shape, form: Form, maps: _Column, steps: str) -> None:
        if isinstance(form, Fields):
            self._add_fields(shape, form, maps)
        elif isinstance(form, Entries):
            keys = [(key, owner) for each, owner in maps for key in each]
            values = [(value, owner) for each, owner in maps for value in each.values()]
            self._pending += [(form.keys, keys, steps), (form.values, values, steps + "*")]
        else:
            by_tag: dict[str | None, _Column] = {}
            for pair in maps:
                tag = pair[0].get(form.tag)
                by_tag.setdefault(tag if type(tag) is str else None, []).append(pair)
            self._add_fields(shape, form.untagged, by_tag.pop(None, []))
            for tag, pairs in by_tag.items():
                self._pending.append((form.tags, [(tag, owner) for _, owner in pairs], ""))
                branch = form.branches.setdefault(str(tag), Fields())
                self._add_fields(Shape(str(tag)), branch, pairs, apart_from=form.tag)

    def _add_fields(
        self, shape: Shape, form: Fields, maps: _Column, apart_from: str | None = None
    ) -> None:
        columns: dict[str, _Column] = {}
        for each, owner in maps:
            form.maps.append(each)
            for name, value in each.items():
                columns.setdefault(name, []).append((value, owner))
        for name, column in columns.items():
            if name != apart_from:
                if name not in form.fields:
                    form.fields[name] = Shape(name, shape.name)
                self._pending.append((form.fields[name], column, ""))

    def _form_for(self, shape: Shape, maps: list[dict[str, Value]], steps: str) -> Form:
        # An heir's map is merged into its parent's, so it may have the fields of two branches.
        may_branch = not self._merges or "[]" in steps
        for union in self._unions if may_branch else ():
            if _belong_to(union, maps):
                return union
        is_data = keys_are_data(maps, self._ids)
        used = usage(maps)
        at_site = self._by_site.setdefault((shape.name, steps), [])
        for known, known_usage in at_site:
            if isinstance(known, Entries):
                if (is_data or evenness(maps) < 0.5) and likeness(_sorts(maps), known_usage) > 0.7:
                    return known
            elif not is_data and len(used) > 1 and likeness(used, known_usage) > 0.7:
                return known
        form: Form
        if is_data:
            form = Entries(Shape(shape.name, shape.outer_name), Shape(shape.name, shape.outer_name))
            at_site.append((form, _sorts(maps)))
        elif may_branch and (tag := tag_field(maps)):
            form = Tagged(tag, Shape(tag, shape.name))
            self._unions.append(form)
        else:
            form = Fields()
            at_site.append((form, used))
        return form


def _sorts(maps: list[dict[str, Value]]) -> dict[str, float]:
    """The share of their values that are of each type."""
    return usage([{sort_of(v).__name__: v} for each in sample(maps) for v in each.values()])


def _belong_to(union: Tagged, maps: list[dict[str, Value]]) -> bool:
    """Whether most have a tag that the union has, and fields that it has under that tag."""
    tried = sample(maps, 40)
    fitting = 0
    for each in tried:
        tag = each.get(union.tag)
        if type(tag) is str and tag in union.branches:
            fitting += 2 * len(each.keys() & union.branches[tag].fields.keys()) >= len(each) - 1
    return 2 * fitting >= len(tried)
