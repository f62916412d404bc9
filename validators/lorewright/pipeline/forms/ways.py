"""`acyclic` and `reachable`: forms about where references lead."""

from collections.abc import Iterator
from typing import NamedTuple

from lorewright import graphs
from lorewright.faults import Fault, Place, Related
from lorewright.links import Links
from lorewright.pipeline.forms.trial import Trial, name_of
from lorewright.pipeline.selecting import Match, Selection, is_broken
from lorewright.project.declared_forms import Reachable, Root, starts_at_all
from lorewright.records import Record, Reference
from lorewright.suggest import did_you_mean, near
from lorewright.values import ValuePath, as_id, value_at
from lorewright.wording import join, plural, quote

_MOST_SHOWN = 8


class _Node(NamedTuple):
    """A record, or a part of one that a local reference names."""

    record: Record
    path: ValuePath = ()

    @property
    def match(self) -> Match:
        return Match(self.record, self.path, value_at(self.record.value, self.path))

    def with_holders(self) -> Iterator["_Node"]:
        return (_Node(self.record, self.path[:depth]) for depth in range(len(self.path), -1, -1))


class _Way(NamedTuple):
    to: _Node
    place: Place
    name: str
    # Set when it stays within its record.
    local: Reference | None = None


class _Walker:
    def __init__(self, trial: Trial) -> None:
        self._content = trial.content
        self._links = trial.content.once(Links)
        # False once a broken record or reference may have hidden a way.
        self.is_complete = True

    def ways(self, selection: Selection, origin: Record, takes_ids: bool) -> Iterator[_Way]:
        """With `takes_ids`, a selected id counts even where no reference is declared."""
        self.is_complete &= selection.is_complete
        for match in selection.items:
            if match.via and not match.path:
                yield _Way(_Node(match.record), match.via[0].place, str(match.record.id))
                continue
            references = self._links.within(match.record, match.path)
            for reference in references:
                if takes_ids or not reference.target.optional:
                    yield from self._way(reference)
            name = as_id(match.value) if takes_ids and not references else None
            if name and (named := self._content.shelves[origin.kind].by_id.get(name)):
                self.is_complete &= named.sound
                yield _Way(_Node(named), match.place, name)

    def _way(self, reference: Reference) -> Iterator[_Way]:
        record, name = reference.record, reference.name
        if is_broken(reference):
            self.is_complete = False
        elif reference.to_record:
            yield _Way(_Node(reference.to_record), reference.place, name)
        elif path := self._links.parts(record, reference.target).get(name):
            yield _Way(_Node(record, path), reference.place, name, reference)


def loops(trial: Trial) -> Iterator[Fault]:
    walker, links = _Walker(trial), trial.content.once(Links)
    graph: dict[_Node, dict[_Node, _Way]] = {}
    parts: dict[object, set[ValuePath]] = {}
    for start, selection in trial.selections():
        # With no `kind`, each selected value leads on from the record that holds it.
        each_alone = ((m.record, trial.select(m._replace(via=()), ())) for m in selection.matches)
        for origin, found in [(start, selection)] if start else each_alone:
            for way in walker.ways(found, origin, takes_ids=bool(trial.check.steps)):
                source = _Node(origin)
                if local := way.local:
                    if (key := (local.record, local.target)) not in parts:
                        parts[key] = set(links.parts(*key).values())
                    holders = _Node(local.record, local.path).with_holders()
                    source = next((each for each in holders if each.path in parts[key]), source)
                graph.setdefault(source, {}).setdefault(way.to, way)
    for cycle in graphs.cycles(graph):
        *rest, last = (graph[a][b] for a, b in zip(cycle, [*cycle[1:], cycle[0]], strict=True))
        names = [quote(way.name) for way in (last, *rest[:_MOST_SHOWN])]
        names += [f"({len(rest) - _MOST_SHOWN} more)"] if len(rest) > _MOST_SHOWN else []
        others = [Related(way.place, "the cycle goes through here") for way in rest[:_MOST_SHOWN]]
        detail = f"the cycle is {' -> '.join([*names, quote(last.name)])}"
        yield trial.fault(last.place, detail, None, others, mutual=bool(others))


def unreached(trial: Trial, form: Reachable) -> Iterator[Fault]:
    kinds, is_local = trial.check.kinds, bool(form.start) and not starts_at_all(form.start)
    if is_local and (trial.check.steps or not kinds):
        for start, selection in trial.selections():
            roots = trial.select(start, form.start)
            if roots.is_complete:
                yield from _lost(trial, form, roots.matches, selection.items)
        return
    wanted = [match for _, selection in trial.selections() for match in selection.items]
    if form.start:
        # Where whole records are to be reached, any record of the kind may give a root.
        starts = [r for kind in kinds for r in trial.content.records(kind)] if is_local else [None]
        found = [trial.select(start, form.start) for start in starts]
        is_whole = all(map(trial.content.is_whole, kinds))
        if is_whole and all(each.is_complete for each in found):
            yield from _lost(trial, form, [m for each in found for m in each.matches], wanted)
        return
    named = [[trial.content.get(kind, root.id) for kind in root.kinds] for root in form.roots]
    if all(map(any, named)):
        yield from _lost(trial, form, [_Node(r).match for each in named for r in each if r], wanted)
    else:
        yield from (fault for root in form.roots for fault in _unknown_root(trial, root))


def _unknown_root(trial: Trial, root: Root) -> Iterator[Fault]:
    shelves = [trial.content.shelves[kind] for kind in root.kinds]
    if not any(root.id in shelf.by_id or shelf.may_hide(root.id) for shelf in shelves):
        meant = near(root.id, (name for shelf in shelves for name in shelf.by_id))
        hint = did_you_mean(meant) or "a root is a record of the project"
        message = f"unknown {join(root.kinds, 'or')} {quote(root.id)}"
        yield Fault(root.place, message, hint, rule="unknown-reference")


def _lost(
    trial: Trial, form: Reachable, roots: list[Match], wanted: list[Match]
) -> Iterator[Fault]:
    walker = _Walker(trial)

    def onward(node: _Node) -> list[_Node]:
        selection = trial.select(node.match, form.through)
        return [way.to for way in walker.ways(selection, node.record, bool(form.through))]

    pending: list[_Node] = []
    for root in (item for each in roots for item in each.items()):
        if isinstance(root.value, dict) or not root.path:
            pending.append(_Node(root.record, root.path))
        else:
            pending += [way.to for way in walker.ways(trial.select(root, ()), root.record, True)]
    reached = set(graphs.reachable(pending, onward))
    if not walker.is_complete:
        return
    nodes = dict.fromkeys(_Node(match.record, match.path) for match in wanted)
    graph = {node: onward(node) for node in nodes if reached.isdisjoint(node.with_holders())}
    # One missing link can cut off many. Only the first of them is reported.
    for head, *behind in graphs.groups_by_head(graph):
        detail = f"no way leads from the roots to {'this' if head.path else name_of(head.record)}"
        detail += f", or to {plural(len(behind), 'other')} beyond it" if behind else ""
        others = [Related(n.match.place, "this lies beyond it") for n in behind[:_MOST_SHOWN]]
        yield trial.fault(
            head.match.place, detail if roots else "`from` finds no root", None, others
        )
