"""What `prove` and `simulate --check` no longer ask of a game, whichever field is the cause."""

from collections.abc import Iterator, Sequence

from lorewright.comparing.checks.easing import Easing
from lorewright.comparing.games import why_unplayable
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.table import Balance, BotTable, Table
from lorewright.wording import listing, quote


def eased_claims(before: Catalogue, after: Catalogue, kept: Sequence[Subject]) -> Iterator[Easing]:
    for subject in (each for each in kept if not why_unplayable(before, each)):
        if reason := why_unplayable(after, subject):
            found = [f"it can no longer be played, and so is not proved: {reason}"]
        else:
            found = list(_no_longer_asked(before.table(subject), after.table(subject)))
        for words in found:
            yield Easing("claim", f"{quote(str(subject))}: {words}", record=subject.record)


def _no_longer_asked(old: Table, new: Table) -> Iterator[str]:
    names = [claim.name for claim in new.claims()]
    if dropped := [claim.name for claim in old.claims() if claim.name not in names]:
        yield f"it no longer claims to be {listing(dropped)}"
    if isinstance(old, BotTable) and isinstance(new, BotTable) and (balance := old.balance()):
        yield from _eased_balance(balance, new.balance())


def _eased_balance(old: Balance, new: Balance | None) -> Iterator[str]:
    if new is None:
        yield "its balance is no longer checked"
        return
    (least, most), (low, high) = old.win_rate or (0, 1), new.win_rate or (0, 1)
    if low < least or high > most:
        yield "its balance band is wider"
    if len(old.lines) > 1 and new.margin > old.margin:
        yield "one line of play may dominate by more"
    kept = {*new.lines, *new.never_best}
    if lost := [each for each in (*old.lines, *old.never_best) if each not in kept]:
        yield f"its balance no longer tests {listing(lost)}"
