"""What a passage holds, in terms that every story format shares.

A variable is named with its sigil: `$door`, or `_count` for a temporary one.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lorewright.api import Place

Leads: TypeAlias = Literal["back", "anywhere"] | None


@dataclass(frozen=True)
class Reach:
    """All that a piece of code may do, as far as can be told without running it."""

    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    # It may write any variable whose name starts with one of these.
    stems: tuple[str, ...] = ()
    # Passages that exist, and that it may lead to.
    links: tuple[str, ...] = ()
    leads: Leads = None
    # Passages that it may run in place, with their assignments.
    runs: tuple[str, ...] = ()
    runs_any: bool = False

    @property
    def navigates(self) -> bool:
        return bool(self.links or self.leads)


NOTHING = Reach()


@dataclass(frozen=True)
class Atom:
    """A test with no `and`, `or` or `not`. It holds when its subject is as `wanted`."""

    place: Place
    kind: Literal["variable", "false", "at least", "visited", "left", "call", "other"]
    name: str = ""
    wanted: bool = True
    arguments: tuple[str | int, ...] = ()


@dataclass(frozen=True)
class Negation:
    part: "Expression"


@dataclass(frozen=True)
class Junction:
    needs_all: bool
    parts: tuple["Expression", ...]


Expression: TypeAlias = Atom | Negation | Junction


@dataclass(frozen=True, eq=False)
class Check:
    """A whole test. One with a `reason` is unsupported, whatever its variables are."""

    place: Place
    expression: Expression | None = None
    reach: Reach = NOTHING
    reason: str = ""
    negated: bool = False
    # Asking twice may give two answers.
    varies: bool = False
    # The question, where the words at its place do not put all of it.
    text: str | None = None


@dataclass(frozen=True)
class Target:
    """A passage as it is named or, with no name, whatever its `reach` allows."""

    place: Place
    name: str | None = None
    reach: Reach = NOTHING


@dataclass(eq=False)
class Text:
    place: Place
    text: str
    # The name of the passage that it is written in.
    owner: str
    kind: Literal["words", "markup"] = "words"


@dataclass(eq=False)
class Link:
    """Something to click. Its body runs then, and a plain link's is one Goto."""

    place: Place
    label: Text
    body: list["Node"]
    in_text: bool = True


@dataclass(eq=False)
class Goto:
    place: Place
    target: Target


@dataclass(eq=False)
class Include:
    place: Place
    target: Target


@dataclass(eq=False)
class Assign:
    place: Place
    reach: Reach
    variable: str = ""
    # A boolean, a test, or a number to add. None for anything else.
    value: bool | Check | int | None = None


@dataclass(eq=False)
class Arm:
    check: Check | None
    body: list["Node"]
    # Earlier tests that must have failed, where other content parts an `(else:)` from its `(if:)`.
    unless: tuple[Check, ...] = ()

    @property
    def checks(self) -> tuple[Check, ...]:
        return (*self.unless, self.check) if self.check else self.unless


@dataclass(eq=False)
class If:
    place: Place
    arms: list[Arm]


@dataclass(eq=False)
class Quiet:
    """Its body runs, and shows nothing."""

    place: Place
    body: list["Node"]


@dataclass(eq=False)
class Unknown:
    """Something unsupported. Its body may run at any time, any number of times."""

    place: Place
    reason: str
    reach: Reach = NOTHING
    body: list["Node"] = field(default_factory=list)
    # What surely are names of passages, whether or not those exist.
    targets: Sequence[Target] = ()
    # What the player clicks to run the body.
    label: Text | None = None
    # A macro of which nothing is known, so that it may well lead somewhere.
    is_strange: bool = False


Node: TypeAlias = Text | Link | Goto | Include | Assign | If | Quiet | Unknown


def bodies(node: Node) -> list[list[Node]]:
    if isinstance(node, If):
        return [arm.body for arm in node.arms]
    return [node.body] if isinstance(node, Link | Quiet | Unknown) else []


def is_blank(node: Node) -> bool:
    return isinstance(node, Text) and not node.text.strip()


def walk(nodes: Sequence[Node], into_links: bool = True) -> Iterator[Node]:
    """In the order of the source."""
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        yield node
        if into_links or not isinstance(node, Link):
            pending += (child for body in reversed(bodies(node)) for child in reversed(body))


def reaches(node: Node) -> list[Reach]:
    """Those of the node itself, and not of its bodies."""
    if isinstance(node, If):
        return [check.reach for arm in node.arms for check in arm.checks]
    if isinstance(node, Goto | Include):
        return [node.target.reach]
    return [node.reach] if isinstance(node, Assign | Unknown) else []


def targets(node: Node) -> Sequence[Target]:
    if isinstance(node, Goto | Include):
        return [node.target] if node.target.name else []
    return node.targets if isinstance(node, Unknown) else []


def merged(parts: Iterable[Reach]) -> Reach:
    parts = list(parts)
    leads = {each.leads for each in parts}
    return Reach(
        frozenset(name for each in parts for name in each.reads),
        frozenset(name for each in parts for name in each.writes),
        tuple(stem for each in parts for stem in each.stems),
        tuple(dict.fromkeys(name for each in parts for name in each.links)),
        "anywhere" if "anywhere" in leads else "back" if "back" in leads else None,
        tuple(dict.fromkeys(name for each in parts for name in each.runs)),
        any(each.runs_any for each in parts),
    )


def has_words(node: Node) -> bool:
    return isinstance(node, Text) and node.kind == "words" and bool(node.text.strip())


def leaves(nodes: Sequence[Node]) -> bool:
    """Whether every way through goes to another passage."""
    return any(
        isinstance(node, Goto)
        or (
            isinstance(node, If)
            and not node.arms[-1].checks
            and all(leaves(arm.body) for arm in node.arms)
        )
        for node in nodes
    )
