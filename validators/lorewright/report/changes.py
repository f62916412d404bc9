"""A comparison in sentences, for the terminal and for a comment. Content stands in backticks."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lorewright.comparing.checks import Easing
from lorewright.comparing.comparison import Comparison
from lorewright.comparing.dependents import names_of
from lorewright.comparing.fields import FieldChange
from lorewright.comparing.games import LostProof, WinRate
from lorewright.comparing.records import name_of
from lorewright.diagnostics import Diagnostic
from lorewright.pipeline.locate import Locator
from lorewright.records import Record
from lorewright.report.plain import position
from lorewright.report.terminal import paint, printable
from lorewright.values import Value
from lorewright.wording import join, listing, plural, quote, ticked

_WIDEST_VALUE = 120
_LEAD = 30


@dataclass(frozen=True)
class Item:
    words: str
    details: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    title: str
    # What the summary calls its items.
    counted: str
    items: Sequence[Item]
    role: str = "strong"


def sections_of(found: Comparison, prefix: str) -> list[Section]:
    locator, records = Locator(), found.records
    weaker = [_check(each, locator, prefix) for each in found.checks if each.is_weaker]
    others = [_check(each, locator, prefix) for each in found.checks if not each.is_weaker]
    added = [Item(quote(name_of(each))) for each in records.added]
    removed = [Item(quote(name_of(each)), _users(found, each)) for each in records.removed]
    changed = [
        Item(quote(name_of(e.after)), [*map(_field, e.fields), *_users(found, e.after)])
        for e in records.changed
    ]
    orders = [
        Item(f"the order of {quote(kind)} matters, and {listing(names_of(moved))} moved")
        for kind, moved in records.reordered.items()
    ]
    assets = [
        Item(quote(prefix + name), [f"used by {listing(names_of(users))}"])
        for name, users in found.dependents.assets.items()
    ]
    diagnostics = [_diagnostic(each, prefix) for each in found.diagnostics]
    ids = [Item(each.words) for each in found.lost_to_saves]
    shifts = sum(each.is_beyond_chance for each in found.win_rates)
    sections = [
        _section("Weakened checks", "check", "weakened", weaker, "error"),
        _section("Changed checks, which may be weaker", "check", "changed", others, "warning"),
        _section("Added", "record", "added", added),
        _section("Removed", "record", "removed", removed),
        _section("Changed", "record", "changed", changed),
        _section("Reordered", "kind", "reordered", orders),
        _section("Changed assets", "asset", "changed", assets),
        Section("What depends on these", "", list(_dependents(found))),
        _section("New diagnostics", "new diagnostic", "", diagnostics, "error"),
        _section(
            "Claims that no longer hold", "claim", "in doubt", [*map(_proof, found.proofs)], "error"
        ),
        Section(
            "Win rates on the same seeds",
            f"{plural(shifts, 'win rate')} shifted" if shifts else "",
            [_win_rate(each) for each in found.win_rates],
        ),
        Section("Removed ids, which can break players' saves", "", ids, "warning"),
    ]
    return [each for each in sections if each.items]


def _section(title: str, noun: str, verb: str, items: list[Item], role: str = "strong") -> Section:
    return Section(title, f"{plural(len(items), noun)} {verb}".strip(), items, role)


def summary_of(found: Comparison, sections: Sequence[Section]) -> str:
    counts = [each.counted for each in sections if each.counted]
    counts += [f"{plural(found.mended, 'diagnostic')} gone"] * bool(found.mended)
    since = f"Since {quote(found.commit[:12])}, the merge base with {quote(found.revision)}"
    return f"{since}: {join(counts) or 'no change to the content or its checks'}."


def changes_text(found: Comparison, prefix: str, colour: bool) -> str:
    sections = sections_of(found, prefix)
    lines = []
    for section in sections:
        lines.append(paint(section.title, section.role, colour))
        for item in section.items:
            lines += [
                f"  {printable(item.words)}",
                *(f"      {printable(e)}" for e in item.details),
            ]
        lines.append("")
    lines += [printable(each) for each in (*found.notes, summary_of(found, sections))]
    return "\n".join(lines)


def _check(easing: Easing, locator: Locator, prefix: str) -> Item:
    if easing.place is None:
        return Item(easing.message)
    return Item(easing.message, [f"at {ticked(position(locator.location(easing.place), prefix))}"])


def _users(found: Comparison, record: Record) -> list[str]:
    users = names_of(found.dependents.users.get(record, []))
    return [f"used by {listing(users)}"] if users else []


def _dependents(found: Comparison) -> Iterator[Item]:
    by_kind: dict[str, list[str]] = {}
    for record in found.dependents.reached:
        by_kind.setdefault(record.kind, []).append(name_of(record))
    yield from (Item(listing(dict.fromkeys(names))) for names in by_kind.values())
    if found.affected:
        yield Item(f"games that it can affect: {listing(map(str, found.affected))}")


def _field(change: FieldChange) -> str:
    name = ticked(change.field) if change.field else "its value"
    before, after = _spelt(change.before), _spelt(change.after)
    if change.change == "added":
        return f"{name} is added: {_excerpt(after, 0)}"
    if change.change == "removed":
        return f"{name} is removed: it was {_excerpt(before, 0)}"
    # Of a long text, the part where the two differ.
    pairs = enumerate(zip(before, after, strict=False))
    start = next((at for at, (old, new) in pairs if old != new), 0) - _LEAD
    start = start if max(len(before), len(after)) > _WIDEST_VALUE and start > 0 else 0
    verb = " is in a new order" if change.change == "reordered" else ""
    return f"{name}{verb}: {_excerpt(before, start)} to {_excerpt(after, start)}"


def _spelt(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False)


def _excerpt(text: str, start: int) -> str:
    end = start + _WIDEST_VALUE
    return ticked("..." * (start > 0) + text[start:end] + "..." * (end < len(text)))


def _diagnostic(diagnostic: Diagnostic, prefix: str) -> Item:
    details = [f"at {ticked(position(diagnostic.location, prefix))}"]
    details += [f"hint: {diagnostic.hint}"] * bool(diagnostic.hint)
    return Item(f"{diagnostic.severity} {quote(diagnostic.rule)}: {diagnostic.message}", details)


def _proof(lost: LostProof) -> Item:
    subject, claim, text = lost.claimed
    what = f"that {quote(str(subject))} is {claim}"
    if text:
        what = f"in {quote(str(subject))}, {claim} {quote(text)}"
    was = f"was {lost.before}, and is" if lost.before else "is new, and"
    return Item(f"{what}: {was} {lost.after}", [lost.reason])


def _win_rate(rate: WinRate) -> Item:
    before, after = rate.wins_before / rate.games, rate.wins_after / rate.games
    low, high = (100 * bound for bound in rate.interval)
    verdict = "within chance"
    if rate.is_beyond_chance:
        verdict = f"{'UP' if after > before else 'DOWN'}, beyond chance"
    words = f"{rate.word.lower()} {before:.1%} before and {after:.1%} after: {verdict}"
    detail = (
        f"{100 * (after - before):+.1f} points ({low:+.1f} to {high:+.1f})"
        f" in {plural(rate.games, 'game')} by the policy {quote(rate.player.policy)}"
    )
    return Item(f"{quote(str(rate.player.subject))} {words}", [detail])
