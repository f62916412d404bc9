"""What a reader finds wrong with a file. Spans are offsets in its text."""

from typing import NamedTuple

from lorewright import limits
from lorewright.wording import quote

Span = tuple[int, int]
TOO_MANY_COPIES = "the aliases in this file expand to more than"


class Problem(NamedTuple):
    rule: str
    message: str
    span: Span = (0, 0)
    hint: str | None = None
    related: tuple[Span, str] | None = None


class UnreadableError(Exception):
    """A problem after which the file has no values to offer."""

    def __init__(self, problem: Problem, text: str | None = None) -> None:
        super().__init__(problem.message)
        self.problem = problem
        # What could be decoded, when decoding is what failed.
        self.text = text


def too_deep(offset: int) -> UnreadableError:
    message = f"this is nested more than {limits.NESTING} levels deep"
    hint = "flatten it, or move the inner part into a record of its own"
    return UnreadableError(Problem("limit", message, (offset, offset + 1), hint))


def too_large(message: str, hint: str = "split it into several files") -> UnreadableError:
    return UnreadableError(Problem("limit", message, hint=hint))


def too_many_digits(span: Span) -> UnreadableError:
    message = f"this number has more than {limits.NUMBER_DIGITS:,} digits"
    return UnreadableError(Problem("limit", message, span, "put it in quotes if it is text"))


def note(problems: list[Problem], problem: Problem) -> None:
    """Adds one, or gives the file up if it has too many to list."""
    problems.append(problem)
    if len(problems) > limits.PROBLEMS_IN_A_FILE:
        first = problems[0]
        message = f"this file has over {limits.PROBLEMS_IN_A_FILE:,} faults, from this one on: "
        raise UnreadableError(Problem("limit", message + first.message, first.span, first.hint))


def not_json(message: str, span: Span, hint: str) -> UnreadableError:
    return UnreadableError(Problem("unsupported-value", message, span, hint))


def duplicate_key(name: str, span: Span, first: Span) -> Problem:
    message = f"the key {quote(name)} appears twice in this map"
    hint = "one would silently replace the other: remove one, or rename it"
    if name == "<<":
        hint = "to merge several maps, list them: `<<: [*a, *b]`"
    return Problem("duplicate-key", message, span, hint, (first, "first used here"))
