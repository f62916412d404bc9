"""The sets of names that a reference might be to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from lorewright.inferring.drafts import Draft
from lorewright.inferring.identity import id_rank
from lorewright.inferring.inheritance import abstract_field
from lorewright.inferring.likeness import maps_among
from lorewright.inferring.naming import ID_WORDS, singular
from lorewright.inferring.paths import Paths, written_path
from lorewright.inferring.sections import Layout
from lorewright.inferring.shapes import Entries, Shape, Wild, every_shape
from lorewright.inferring.slips import Speller
from lorewright.values import Value, as_id, as_list

_DEEPEST_PART = 5


@dataclass(eq=False)
class Namespace:
    draft: Draft
    names: set[str]
    # The field that holds the names. None for keys and file stems.
    id_field: str | None = None
    # False for another field than the id, such as `name` beside a number.
    is_main: bool = True
    # The names of each record, by its position. A record's own name is no reference to it.
    by_record: Sequence[Sequence[str]] = ()
    # Ids of abstract records, which only an heir may name.
    abstract: set[str] = field(default_factory=set)
    # For names inside records: their place. They are local if only their own record uses them.
    shape: Shape | None = None
    local: Sequence[str] = ()

    @property
    def noun(self) -> str:
        if self.shape and self.local:
            is_key = self.shape.name == self.id_field or self.id_field is None
            return self.shape.outer_name if self.id_field and is_key else self.shape.name
        return self.draft.name

    @property
    def is_id(self) -> bool:
        return self.is_main and self.draft.has_ids

    @cached_property
    def speller(self) -> Speller:
        return Speller(sorted(self.names))


def of_records(draft: Draft) -> Iterator[Namespace]:
    """The ids, and other fields that sound like a name and tell the records apart."""
    if draft.has_ids or draft.id_field:
        yield _by_field(draft, draft.id_field, is_main=True)
    elif mark := abstract_field(maps_among(draft.values)):
        yield Namespace(draft, set(), abstract=_by_field(draft, mark, is_main=False).names)
    for name, share in draft.usage.items():
        if name == draft.id_field or name in draft.foreign_keys:
            continue
        if share >= 0.8 and id_rank(name, draft.name) < len(ID_WORDS):
            other = _by_field(draft, name, is_main=False)
            if len(other.names) > 1 and draft.distinctness(name) >= 0.8:
                yield other
    if len(draft.values) == 1:
        # A file of settings may list the names of things: `elements: [fire, water]`.
        for name, value in maps_among(draft.values)[0].items() if draft.usage else ():
            is_names = type(value) is list and all(type(item) is str for item in value)
            if is_names and 2 < len(value) == len(set(value)):
                yield Namespace(draft, set(value), name, is_main=False, by_record=[value])


def _by_field(draft: Draft, name: str | None, is_main: bool) -> Namespace:
    maps: list[Value] = [each if type(each) is dict else {} for each in draft.values]
    by_record = [[key] for key in draft.keys]
    if name is not None:
        by_record = [[i for i in map(as_id, as_list(each.get(name))) if i] for each in maps]
    mark = abstract_field(maps)
    names: set[str] = set()
    abstract: set[str] = set()
    for each, own in zip(maps, by_record, strict=True):
        if type(each.get(mark)) is str and not own:
            abstract.add(each[mark])
        (abstract if draft.inheritance and each.get(mark) else names).update(own)
    return Namespace(draft, names, name, is_main, by_record, abstract - names)


def inside_records(draft: Draft, paths: Paths, ids: set[str]) -> Iterator[Namespace]:
    """Names that parts of a record have, such as the nodes of a dialogue."""
    keyed = {
        shape.form.keys: shape
        for shape in every_shape(draft.shape)
        if isinstance(shape.form, Entries) and dict in shape.form.values.types
    }
    for shape in every_shape(draft.shape):
        steps = paths.shortest(shape)
        is_named = len(steps) > 1 and steps[-1] == shape.name
        is_named = is_named and id_rank(shape.name, shape.outer_name) < len(ID_WORDS)
        if not (is_named or shape in keyed) or not (shape.texts or shape.numbers):
            continue
        if 2 * len(ids.intersection(shape.words)) > len(shape.words):
            continue
        if any(len(word) == 1 and not word.isalnum() for word in shape.words):
            continue  # The symbols of a map.
        id_field = shape.name if is_named else None
        if not draft.inheritance and shape.texts:
            yield from _local(draft, paths, shape, id_field)
        editions = (
            len({each.folder for each in draft.sections}) if draft.layout is Layout.LIST else 1
        )
        if len(shape.words) >= max(3, 0.9 * len(shape.texts) / editions) and not draft.mixed_in:
            yield from _nested(draft, paths, shape, id_field)


def _local(draft: Draft, paths: Paths, shape: Shape, id_field: str | None) -> Iterator[Namespace]:
    selectors = paths.selectors(shape, lambda matched: matched == {shape})
    by_record: list[list[str]] = [[] for _ in draft.values]
    for text, owner in zip(shape.texts, shape.owners, strict=True):
        by_record[owner].append(text)
    if selectors and sum(len(set(each)) for each in by_record) >= 0.8 * len(shape.texts):
        selectors = [each if id_field else f"{each}.*" for each in selectors]
        names = set(shape.words)
        yield Namespace(draft, names, id_field, False, by_record, shape=shape, local=selectors)


def _nested(draft: Draft, paths: Paths, shape: Shape, id_field: str | None) -> Iterator[Namespace]:
    """Parts that would be a kind of their own, if other records turn out to name them."""
    steps = paths.shortest(shape)
    is_only_way = paths.selectors(shape, lambda matched: matched == {shape}) == [
        written_path(steps)
    ]
    if not is_only_way or len(steps) > _DEEPEST_PART or int in map(type, steps):
        return
    if id_field and not isinstance(steps[-2], Wild):
        return
    top = draft.selector or "$"
    if draft.layout is Layout.LIST and not top.endswith("[*]"):
        documents = [each for source in draft.sources for each in source.documents if each]
        are_lists = {bool(draft.selector) or type(each) is list for each in documents}
        if len(are_lists) > 1:
            return
        top += "[*]" if True in are_lists else ""
    inner = written_path(steps[:-1] if id_field else (*steps, Wild.VALUE))
    wanted = shape.outer_name if id_field else shape.name
    part = Draft(singular(wanted) or f"{draft.name}-part", draft.sections, list(shape.texts))
    part.inside, part.inner_selector = draft, top + inner.removeprefix("$")
    part.id_field, part.has_ids = id_field, len(shape.words) == len(shape.texts)
    holder = paths.parent(shape)
    if id_field and holder and holder[1].types.total() > len(shape.texts):
        part.has_ids = False
    if part.has_ids or id_field:
        yield Namespace(part, set(shape.words), id_field, shape=shape)
