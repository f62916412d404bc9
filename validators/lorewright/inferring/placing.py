"""Decides where each reference is declared: under `refs`, or as `x-ref` in a schema."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lorewright import limits
from lorewright.inferring.drafts import Draft
from lorewright.inferring.links import Link
from lorewright.inferring.paths import Paths, written_path
from lorewright.inferring.shapes import Shape, Wild
from lorewright.values import Value

# Past this many, `refs` would make the project file long.
_MOST_IN_PROJECT_FILE = 80
_MOST_LISTED = 12


@dataclass(eq=False)
class Declaration:
    """One reference, for all the places that a selector matches."""

    draft: Draft
    selector: str
    links: list[Link] = field(default_factory=list)
    is_keys: bool = False
    # In that case the selector only serves to name the place.
    is_in_schema: bool = False

    @property
    def is_sure(self) -> bool:
        return self.links[0].verdict.is_sure

    @property
    def evidence(self) -> str:
        found = sum(link.verdict.found for link in self.links)
        return f"{found:,} of {sum(link.verdict.total for link in self.links):,}"

    @property
    def target(self) -> Value:
        """As the project file and `x-ref` write it."""
        link = self.links[0]
        kinds = [each for each in link.targets if not each.local]
        to: list[Value] = [{"local": s} for each in link.targets for s in each.local]
        to += dict.fromkeys(each.draft.name for each in kinds)
        found: dict[str, Value] = {"to": _one_or_many(to)}
        if link.assets:
            found = {"asset": _one_or_many(list(link.assets))}
        if not all(each.is_id for each in kinds):
            found["field"] = kinds[0].id_field
        if self.is_keys and not self.is_in_schema:
            found["keys"] = True
        found |= link.options
        if none := self._none():
            found["none"] = none
        return found["to"] if list(found) == ["to"] else found

    def _none(self) -> list[Value]:
        found: list[Value] = []
        for link in self.links if self.is_sure else ():
            prefix = link.options.get("prefix", "")
            for name in link.verdict.accepted:
                is_written = name in link.slot.words or "pattern" in link.options
                found.append(name if is_written else prefix + name if prefix else int(name))
            if not self.is_in_schema:
                found += _strays(link)
        return list({repr(each): each for each in found}.values())


def _one_or_many(values: list[Value]) -> Value:
    return values[0] if len(values) == 1 else values


def _strays(link: Link) -> list[Value]:
    """Values of another type among the names, such as `false`."""
    flags = [flag for shape in link.slot.shapes for flag in sorted(shape.flags)]
    return flags if link.slot.holds_numbers else [*flags, *sorted(link.slot.numbers)]


def place(links: Sequence[Link]) -> list[Declaration]:
    by_draft: dict[Draft, list[Link]] = {}
    for link in links:
        by_draft.setdefault(link.slot.draft, []).append(link)
    placed = [each for draft, own in by_draft.items() for each in _declare(draft, own, False)]
    if sum(not each.is_in_schema for each in placed) <= _MOST_IN_PROJECT_FILE:
        return placed
    return [
        each
        for draft, own in by_draft.items()
        for each in _declare(draft, own, prefers_schema=not draft.own_schema)
    ]


def _declare(draft: Draft, links: list[Link], prefers_schema: bool) -> list[Declaration]:
    paths = Paths(draft.shape)
    by_shape = {shape: link for link in links for shape in link.slot.shapes}
    declared: dict[str, Declaration] = {}
    in_schema: list[Declaration] = []
    for link in links:
        shape = link.slot.shapes[0]
        step, holder = paths.parent(shape) or (None, shape)

        def fits(matched: set[Shape], link: Link = link) -> bool:
            # A selector that finds a list takes each of its items for a name.
            inner = {part for each in matched for part in (each.items, *each.places) if part}
            others = (by_shape.get(each) for each in matched | inner if each.has_scalars)
            return all(_agree(link, other) for other in others)

        selectors: list[str] = []
        is_long = link.verdict.is_sure and len(link.verdict.accepted) > _MOST_LISTED
        if not (prefers_schema or is_long) and len(_strays(link)) <= 3:
            selectors = paths.selectors(holder, fits) if step is Wild.ITEM else []
            selectors = selectors or paths.selectors(shape, fits)
        if any(
            len(each) > limits.SELECTOR_CHARACTERS
            or (each in declared and not _agree(link, declared[each].links[0]))
            for each in selectors
        ):
            selectors = []
        for each in selectors:
            declared.setdefault(each, Declaration(draft, each, [], step is Wild.KEY))
            declared[each].links.append(link)
        if not selectors:
            named = written_path(paths.shortest(holder if step is Wild.ITEM else shape))
            in_schema.append(Declaration(draft, named, [link], step is Wild.KEY, is_in_schema=True))
    return [*declared.values(), *in_schema]


def _agree(link: Link, other: Link | None) -> bool:
    if other is None or other.verdict.is_sure != link.verdict.is_sure:
        return False
    return other.destination == link.destination
