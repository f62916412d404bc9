"""Ids such as `FR-4`, and finding them whole within the name of a test."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

FINDING_FAMILY = "CF"
_ID = re.compile(r"([A-Z][A-Z0-9]*+(?:-[A-Z][A-Z0-9]*+)*+)-[0-9]+")


class Mention(NamedTuple):
    id: str
    start: int
    end: int


def family_of(name: str) -> str | None:
    """`REQ-MALL` for `REQ-MALL-12`, and None for an id of another form."""
    found = _ID.fullmatch(name)
    return found[1] if found else None


class Families:
    """What is in a family of the ledger's is meant as an id, whether or not it exists."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.names = {FINDING_FAMILY, *filter(None, map(family_of, ids))}
        self._last_words = tuple({name.rpartition("-")[2].lower() for name in self.names})

    def may_be_in(self, text: str) -> bool:
        """A quick look, which spares most files a closer one."""
        lowered = text.lower().replace("_", "-")
        numbers = re.finditer("-[0-9]", lowered)
        return any(lowered.endswith(self._last_words, 0, each.start()) for each in numbers)

    def in_name(self, name: str, offset: int = 0) -> list[Mention]:
        """`FR-4` is in `test_fr_4_costs` and `TestFR_4Costs`, and not in `FR-46` or `NFR-4`."""
        return [
            Mention(each[0].upper().replace("_", "-"), offset + each.start(), offset + each.end())
            for each in self._pattern.finditer(name)
        ]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        families = "|".join(name.replace("-", "[-_]") for name in sorted(self.names))
        word_start = r"(?:(?<![^\W_])(?<![A-Z]-)|(?<=[a-z])(?=[A-Z]))"
        return re.compile(rf"{word_start}(?ai:{families})[-_][0-9]++(?![a-z]|\.[0-9])")
