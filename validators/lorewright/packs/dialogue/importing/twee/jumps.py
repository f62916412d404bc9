"""Makes each jump to another passage the last thing that runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lorewright.packs.dialogue.importing.twee.syntax import (
    Assign,
    Goto,
    If,
    Node,
    Reach,
    Text,
    Unknown,
    has_words,
    leaves,
    merged,
    reaches,
    targets,
    walk,
)

_MOST_AFTER_A_JUMP = 20


@dataclass
class _Later:
    """A list, with shared tails, of what SugarCube still runs after a `<<goto>>`."""

    changes: list[Node]
    jumps: list[Node]
    # In nodes, from here to the end.
    size: int
    rest: "_Later | None"
    is_set_aside: bool = False


def ended(nodes: list[Node], runs_on: bool) -> list[Node]:
    """With `runs_on`, a jump does not stop the passage, as in SugarCube."""
    if not any(isinstance(node, Goto) for node in _run_now(nodes)):
        return nodes
    return _cut(_run_on(nodes, None) if runs_on else nodes, runs_on)


def set_aside(nodes: Sequence[Node], reason: str) -> Unknown:
    """One report for nodes that never run. The passages that they name still count."""
    within = list(walk(nodes))
    reach = merged(each for node in within for each in reaches(node))
    reach = Reach(reach.reads, links=reach.links, leads=reach.leads)
    named = [target for node in within for target in targets(node)]
    first, last = nodes[0].place, nodes[-1].place
    if first.source is last.source and first.span and last.span and first.span < last.span:
        first = replace(first, span=(first.span[0], last.span[1]))
    return Unknown(first, reason, reach, targets=named)


def _run_now(nodes: Sequence[Node]) -> Iterator[Node]:
    """Without the bodies that wait for a click or a timer."""
    for node in nodes:
        if isinstance(node, If):
            for arm in node.arms:
                yield from _run_now(arm.body)
        else:
            yield node


def _cut(nodes: list[Node], runs_on: bool) -> list[Node]:
    """What followed a jump is reported just before it."""
    kept: list[Node] = []
    for index, node in enumerate(nodes):
        if isinstance(node, If):
            node = If(node.place, [replace(a, body=_cut(a.body, runs_on)) for a in node.arms])
        if leaves([node]):
            dead = [each for each in nodes[index + 1 :] if _is_lost(each, runs_on)]
            reason = "it comes after a jump to another passage, so no player sees it"
            return [*kept, *([set_aside(dead, reason)] if dead else []), node]
        kept.append(node)
    return kept


def _is_lost(node: Node, runs_on: bool) -> bool:
    return any(
        has_words(each) or not (isinstance(each, Text) or (runs_on and _is_change(each)))
        for each in _run_now([node])
    )


def _is_change(node: Node) -> bool:
    if isinstance(node, Unknown):
        return not node.body and (node.is_strange or bool(node.reach.writes))
    return isinstance(node, Assign)


def _changes(nodes: Sequence[Node]) -> list[Node]:
    found: list[Node] = []
    for node in nodes:
        if isinstance(node, If):
            arms = [replace(arm, body=_changes(arm.body)) for arm in node.arms]
            found += [If(node.place, arms)] if any(arm.body for arm in arms) else []
        elif _is_change(node):
            found.append(node)
    return found


def _run_on(nodes: list[Node], later: _Later | None) -> list[Node]:
    """Puts before each jump a copy of the changes that come after it."""
    backwards: list[Node] = []
    last = next((n for n, node in enumerate(nodes) if leaves([node])), len(nodes))
    for index, node in reversed(list(enumerate(nodes))):
        # What follows a sure jump is about to be cut, so a jump there must report nothing.
        if isinstance(node, If) and index <= last:
            arms = [replace(arm, body=_run_on(arm.body, later)) for arm in node.arms]
            backwards.append(If(node.place, arms))
        else:
            backwards.append(node)
        if isinstance(node, Goto) and index <= last:
            backwards += reversed(_before_leaving(node, later))
        changes = _changes([node])
        jumps: list[Node] = [each for each in _run_now([node]) if isinstance(each, Goto)]
        if size := len([*walk(changes), *jumps]):
            later = _Later(changes, jumps, size + (later.size if later else 0), later)
    return backwards[::-1]


def _before_leaving(goto: Goto, later: _Later | None) -> list[Node]:
    is_too_much = later is not None and later.size > _MOST_AFTER_A_JUMP
    changes: list[Node] = []
    jumps: list[Node] = []
    # One report of a change is enough to keep its variable from being a flag.
    while later and not (is_too_much and later.is_set_aside):
        changes += later.changes
        jumps += later.jumps
        later.is_set_aside |= is_too_much
        later = later.rest
    if is_too_much:
        reach = merged(each for node in walk(changes) for each in reaches(node))
        return [Unknown(goto.place, "SugarCube runs on after it, through too much to copy", reach)]
    reason = "SugarCube runs on after it, so a later `<<goto>>` may overrule it"
    return [*changes, replace(set_aside(jumps, reason), place=goto.place)] if jumps else changes
