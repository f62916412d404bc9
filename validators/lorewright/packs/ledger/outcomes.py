"""What a run of the tests came to."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from lorewright.api import Place

Outcome: TypeAlias = Literal["passed", "failed", "skipped"]


class Result(NamedTuple):
    """One test case of a JUnit report, with the ids that it names."""

    name: str
    suite: str
    outcome: Outcome
    ids: Sequence[str]
    place: Place
    # The names of the suites around it, from the outermost.
    within: Sequence[str] = ()
    # Ids in those names, in its class's, or in its parameters. They may be there by chance.
    hinted: Sequence[str] = ()
