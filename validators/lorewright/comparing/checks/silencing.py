"""Waivers, the baseline and severities: what lets a fault stand."""

from collections import Counter
from collections.abc import Iterator, Mapping

from lorewright.baseline.identity import identity_of
from lorewright.baseline.storing import Listed, read_baseline
from lorewright.comparing.checks.easing import Easing, changed, weaker
from lorewright.comparing.diagnostics import after_renames, without
from lorewright.faults import ProjectError, RefusalError
from lorewright.pipeline.run import Run
from lorewright.pipeline.waivers import Waiver
from lorewright.values import value_at
from lorewright.wording import listing, plural, quote

_RANKS = {"off": 0, "warning": 1, "error": 2}


def waivers(base: Run, head: Run, renames: Mapping[str, str]) -> Iterator[Easing]:
    """A comment can move, so it is known by what it waives. An old waiver can hide a new fault."""
    old, new = base.content.waivers, head.content.waivers
    were_waived = {id(each): each for waiver in old for each in waiver.covered}.values()
    are_waived = {id(each): each for waiver in new for each in waiver.covered}.values()
    known = [after_renames(identity_of(each), renames) for each in were_waived]
    hidden = set(map(id, without(are_waived, known, identity_of)))
    old_terms = Counter(_terms(each, renames) for each in old)
    # Those that hide nothing new come first, to be matched with the old ones.
    counts = {waiver: sum(id(each) in hidden for each in waiver.covered) for waiver in new}
    for waiver in sorted(new, key=lambda each: bool(counts[each])):
        terms = _terms(waiver, {})
        is_old = old_terms[terms] > 0
        old_terms[terms] -= is_old
        what = f"waiver of {quote(waiver.rule)}{_scope(waiver)}"
        if waiver.line:
            is_new = not is_old and (counts[waiver] or not waiver.covered)
        else:
            is_new = not is_old and not any(_spans(each, waiver, renames) for each in old)
        if is_new:
            yield weaker("waiver", f"a new {what}, because {_reason(waiver)}", waiver.place)
        elif counts[waiver]:
            message = f"the {what} now hides {plural(counts[waiver], 'other diagnostic')}"
            yield weaker("waiver", message, waiver.place)


def _terms(waiver: Waiver, renames: Mapping[str, str]) -> object:
    if waiver.line:
        return waiver.rule, _reason(waiver)
    return waiver.rule, renames.get(waiver.file or "", waiver.file), waiver.record, waiver.path


def _spans(old: Waiver, new: Waiver, renames: Mapping[str, str]) -> bool:
    """Whether the old one waived all that the new one can."""
    return (
        old.rule == new.rule
        and not old.line
        and (old.file is None or renames.get(old.file, old.file) == new.file)
        and old.record in (None, new.record, (new.record or "").partition(":")[2])
        and new.path[: len(old.path)] == old.path
    )


def _scope(waiver: Waiver) -> str:
    record = waiver.record or next((each.record for each in waiver.covered if waiver.line), None)
    if record:
        return f" for {quote(record)}"
    return "" if waiver.line else f" for all of {quote(waiver.file)}"


def _reason(waiver: Waiver) -> str:
    place = waiver.place
    if place.span:
        comment = place.source.text[slice(*place.span)].removesuffix("-->")
        return quote(" ".join(comment.partition(" --")[2].split()))
    return quote(value_at(place.source.documents[0], place.path)["reason"])


def baseline(base: Run, head: Run, renames: Mapping[str, str]) -> Iterator[Easing]:
    """An entry that takes another's place counts too."""
    try:
        old = read_baseline(base.content.project.root)
    except (ProjectError, RefusalError):
        old = []
    known = (after_renames(each.identity, renames) for each in old)
    new = read_baseline(head.content.project.root)
    by_rule: dict[str, list[Listed]] = {}
    for each in without(new, known, lambda listed: listed.identity):
        by_rule.setdefault(each.identity.rule, []).append(each)
    for rule, added in by_rule.items():
        subjects = listing(dict.fromkeys(each.identity.subject for each in added))
        message = f"the baseline lets {len(added):,} more of {quote(rule)} stand, in {subjects}"
        yield weaker("baseline", message, added[0].place)


def severities(base: Run, head: Run) -> Iterator[Easing]:
    """A declared rule's own `severity` is compared with the rest of it."""
    old, new = base.content.project.severities, head.content.project.severities
    settings = head.content.project.settings
    for name in {**old, **new}:
        if name in base.rules and name in head.rules and old.get(name) != new.get(name):
            before = old.get(name, base.rules[name].severity)
            after = new.get(name, head.rules[name].severity)
            place = settings["severity"][name].place if name in new else None
            if _RANKS[after] < _RANKS[before]:
                message = f"the severity of {quote(name)} falls from {before} to {after}"
                yield weaker("severity", message, place)
            elif before == after == "error" and name not in new:
                message = f"the milder faults of {quote(name)}, if it has any, are warnings again"
                yield changed("severity", message)
