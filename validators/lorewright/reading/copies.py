"""One limit on what aliases add to many files, since each file alone may stay under its own."""

from collections.abc import Iterable, Iterator

from lorewright import limits
from lorewright.faults import Fault, TooLargeError
from lorewright.reading.problems import TOO_MANY_COPIES
from lorewright.reading.source import Source
from lorewright.reading.yaml_guard import may_have_aliases
from lorewright.values import Value


def within_alias_limit(sources: Iterable[Source]) -> Iterator[Source]:
    """Takes no more files once they are past it, and raises TooLargeError."""
    total = 0
    for source in sources:
        if source.added_by_aliases is None:
            source.added_by_aliases = _added_by_aliases(source)
        total += source.added_by_aliases
        if total > limits.PROJECT_ALIAS_VALUES:
            message = (
                "the aliases in this file and those before it add more than"
                f" {limits.PROJECT_ALIAS_VALUES:,} values to the project"
            )
            hint = "make the repeated parts records of their own, and refer to them by id"
            raise TooLargeError([Fault(source.whole(), message, hint, rule="limit", fatal=True)])
        yield source


def _added_by_aliases(source: Source) -> int:
    """Only what a file of this length could not hold without them, as `0,0,0`."""
    if source.format != "yaml" or not may_have_aliases(source.text):
        return 0
    if any(fault.message.startswith(TOO_MANY_COPIES) for fault in source.faults):
        return limits.ALIAS_VALUES
    values = characters = 0
    pending: list[Value] = [source.documents]
    while pending:
        children = pending.pop()
        values += len(children)
        if type(children) is dict:
            characters += sum(map(len, children))
            children = children.values()
        for child in children:
            if type(child) is str:
                characters += len(child)
            elif type(child) is dict or type(child) is list:
                pending.append(child)
    return max(0, values + characters // limits.CHARACTERS_AS_A_VALUE - len(source.text) // 2)
