"""A check that a change weakens, or may weaken."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from lorewright.faults import Place


@dataclass(frozen=True)
class Easing:
    # What sort of check it is, such as `waiver` or `schema`.
    sort: str
    message: str
    # False where it changed, and nothing shows whether it now lets more through.
    is_weaker: bool = True
    # In the work tree. None where nothing is left to point at.
    place: Place | None = None
    record: str | None = None


def weaker(sort: str, message: str, place: Place | None = None) -> Easing:
    return Easing(sort, message, True, place)


def changed(sort: str, message: str, place: Place | None = None) -> Easing:
    return Easing(sort, message, False, place)


def within(owner: str, easings: Iterable[Easing], place: Place | None) -> list[Easing]:
    """The same, as parts of something that has a name and a place."""
    return [
        replace(each, message=f"{owner}: {each.message}", place=each.place or place)
        for each in easings
    ]
