"""A Yarn script as it was written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from lorewright.api import Place, Value

# Options, blocks and detours, one within another. Each level costs a few of Python's frames.
DEEPEST = 90


@dataclass(frozen=True, eq=False, slots=True)
class Expression:
    # `boolean`, `number`, `string`, `null`, `variable`, `call`, `case`, `broken`, or an operator.
    kind: str
    place: Place
    # A literal's value, or the name of a variable (without its `$`) or function.
    value: Value = None
    operands: tuple["Expression", ...] = ()
    depth: int = 0

    def parts(self) -> Iterator["Expression"]:
        """Itself and all that is within it, from left to right."""
        pending = [self]
        while pending:
            yield (part := pending.pop())
            pending += reversed(part.operands)

    def variables(self) -> list[str]:
        return [part.value for part in self.parts() if part.kind == "variable"]


class Word(NamedTuple):
    text: str
    place: Place


@dataclass(frozen=True, eq=False)
class Guard:
    """`if TEST`, `once`, or `once if TEST`."""

    place: Place
    test: Expression | None = None
    once: bool = False


@dataclass(eq=False)
class Line:
    place: Place
    # Blank only after an arrow, which is a fault.
    text: str
    # Its speaker and what they say, if it has one.
    spoken: tuple[Word, Word] | None = None
    # Each `{...}`, as written and as read.
    inserts: list[tuple[Word, Expression]] = field(default_factory=list)
    guard: Guard | None = None
    tags: list[Word] = field(default_factory=list)


@dataclass(eq=False)
class Option:
    line: Line
    body: list["Statement"] = field(default_factory=list)


@dataclass(eq=False)
class Group:
    """Options (`->`), or lines of which the game picks one (`=>`)."""

    arrow: str
    options: list[Option] = field(default_factory=list)


@dataclass(eq=False)
class Clause:
    place: Place
    guard: Guard | None
    body: list["Statement"] = field(default_factory=list)


@dataclass(eq=False)
class Block:
    """`<<if>>` or `<<once>>`, with any `<<elseif>>` and `<<else>>`."""

    clauses: list[Clause]


@dataclass(eq=False)
class Assignment:
    place: Place
    name: str
    # `$a += 1` is held as `$a + 1`.
    value: Expression


@dataclass(eq=False)
class Declaration:
    place: Place
    name: str
    value: Expression
    note: str = ""


@dataclass(eq=False)
class Move:
    place: Place
    verb: Literal["jump", "detour"]
    target: Word | Expression


@dataclass(eq=False)
class Exit:
    place: Place
    verb: Literal["stop", "return"]


@dataclass(eq=False)
class Command:
    place: Place
    name: str
    arguments: list[Value]
    tags: list[Word] = field(default_factory=list)


@dataclass(eq=False)
class Foreign:
    """A statement that has no counterpart in a dialogue."""

    place: Place
    reason: str
    reads: Sequence[Expression] = ()


@dataclass(eq=False)
class Enum:
    place: Place
    text: str


@dataclass(eq=False)
class OldLink:
    """`[[label|Node]]` or `[[Node]]`, from Yarn 1."""

    place: Place
    target: Word
    is_option: bool


Statement: TypeAlias = (
    Line
    | Group
    | Block
    | Assignment
    | Declaration
    | Move
    | Exit
    | Command
    | Foreign
    | Enum
    | OldLink
)


@dataclass(eq=False)
class Node:
    title: Word
    headers: dict[str, str]
    when: list[Guard]
    file_tags: list[str]
    body: list[Statement]
    depth: int
    # Every statement at any depth, and the line of every option, in the order written.
    statements: list[Statement] = field(init=False)

    def __post_init__(self) -> None:
        self.statements = list(_flattened(self.body))

    def guards(self) -> Iterator[Guard]:
        yield from self.when
        for statement in self.statements:
            if isinstance(statement, Line) and statement.guard:
                yield statement.guard
            elif isinstance(statement, Block):
                yield from (clause.guard for clause in statement.clauses if clause.guard)

    def expressions(self) -> Iterator[Expression]:
        yield from (guard.test for guard in self.guards() if guard.test)
        for statement in self.statements:
            match statement:
                case Line():
                    yield from (expression for _, expression in statement.inserts)
                case Assignment() | Declaration():
                    yield statement.value
                case Move(target=Expression() as target):
                    yield target
                case Foreign():
                    yield from statement.reads


def written(place: Place) -> str:
    start, end = place.span or (0, 0)
    return place.source.text[start:end]


def _flattened(body: list[Statement]) -> Iterator[Statement]:
    pending = body[::-1]
    while pending:
        yield (statement := pending.pop())
        if isinstance(statement, Group):
            for option in reversed(statement.options):
                pending += [*reversed(option.body), option.line]
        elif isinstance(statement, Block):
            for clause in reversed(statement.clauses):
                pending += reversed(clause.body)
