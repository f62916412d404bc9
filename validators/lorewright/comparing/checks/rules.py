"""Rules that are declared as data, in the project file or in a record."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lorewright.comparing.checks.easing import Easing, changed, weaker, within
from lorewright.comparing.checks.schemas import eased_schemas
from lorewright.comparing.fields import canonical, is_same
from lorewright.content import Content
from lorewright.pipeline.declared import duties
from lorewright.project.declared_rules import DeclaredCheck
from lorewright.values import Value, as_list, value_at
from lorewright.wording import quote

_SORT = "rule"
_WORDING = ("message", "hint")
_FORMS = ("count", "total", "schema", "unique", "exclusive", "acyclic", "reachable", "compare")
_STEPS = ("select", "when")


class _Declared(NamedTuple):
    check: DeclaredCheck
    # Its settings as written, without those that change only what is said, or where.
    terms: dict[str, Value]


def eased_rules(base: Content, head: Content) -> Iterator[Easing]:
    after = _by_owner(head)
    for owner, checks in _by_owner(base).items():
        kind, _, name = (owner or "").partition(":")
        # A record that is gone, or is reported as misshapen, says so itself.
        if owner is None or (kind in head.shelves and (not name or head.get(kind, name))):
            for each in _eased_checks(checks, after.get(owner, []), head.project.severities):
                message = f"{quote(owner)}: {each.message}" if owner else each.message
                yield replace(each, message=message)


def _by_owner(content: Content) -> dict[str | None, list[_Declared]]:
    found: dict[str | None, list[_Declared]] = {}
    for check, _ in duties(content)[0]:
        place, record = check.place, check.place.record
        if record:
            written = value_at(record.value, place.record_path)
        else:
            written = value_at(content.project.settings.value, place.path)
        terms = {k: v for k, v in written.items() if k not in (*_WORDING, "at", "severity")}
        terms |= {name: as_list(terms[name]) for name in _STEPS if name in terms}
        owner = (record.label or record.kind) if record else None
        found.setdefault(owner, []).append(_Declared(check, terms))
    return found


def _eased_checks(
    before: list[_Declared], after: list[_Declared], severities: dict[str, str]
) -> Iterator[Easing]:
    names = {each.check.name for each in after}
    # Each old check is set beside the new one that is most surely the same.
    for key in (_by_name_and_terms, _by_terms, _by_message, _by_name):
        waiting: dict[object, list[_Declared]] = {}
        for each in reversed(after):
            waiting.setdefault(key(each), []).append(each)
        unpaired = []
        for old in before:
            if not waiting.get(key(old)):
                unpaired.append(old)
                continue
            new = waiting[key(old)].pop()
            found = list(_eased_check(old, new))
            if old.check.name != new.check.name and new.check.name in severities:
                found.append(changed(_SORT, "it has a new name, whose `severity` is set"))
            yield from within(f"the rule {quote(old.check.name)}", found, new.check.place)
        before, after = unpaired, [each for group in waiting.values() for each in reversed(group)]
    for name, message in dict.fromkeys(
        (each.check.name, each.check.message if each.check.name in names else None)
        for each in before
    ):
        what = f"no longer checks that {quote(message)}" if message else "is removed"
        yield weaker(_SORT, f"the rule {quote(name)} {what}")


def _by_terms(each: _Declared) -> object:
    return canonical(each.terms)


def _by_name_and_terms(each: _Declared) -> object:
    return each.check.name, _by_terms(each)


def _by_message(each: _Declared) -> object:
    return each.check.name, each.check.message


def _by_name(each: _Declared) -> object:
    return each.check.name


def _eased_check(old: _Declared, new: _Declared) -> Iterator[Easing]:
    if (old.check.severity, new.check.severity) == ("error", "warning"):
        yield weaker("severity", "its severity falls from error to warning")
    for name in {**old.terms, **new.terms}:
        before, after = old.terms.get(name), new.terms.get(name)
        if name in _FORMS and before is None:
            continue
        if name in _FORMS and after is None:
            yield weaker(_SORT, f"its {quote(name)} is removed")
        elif name == "schema" and old.check.schema and new.check.schema:
            yield from eased_schemas([old.check.schema], [new.check.schema])
        elif is_same(before, after) or (name == "when" and after is None):
            continue
        elif name in ("count", "total"):
            yield from _eased_bounds(name, before, after)
        elif name == "when" and before is None:
            yield weaker(_SORT, "it now has a `when`, and passes over other records")
        else:
            yield changed(_SORT, f"its {quote(name)} changed")


def _eased_bounds(name: str, before: Value, after: Value) -> Iterator[Easing]:
    old, new = (e if isinstance(e, dict) else {"min": e, "max": e} for e in (before, after))
    if "below" in old and "below" in new and not is_same(old["below"], new["below"]):
        yield changed(_SORT, f"what its {quote(name)} must be below changed")
    is_lower = "min" in old and new.get("min", float("-inf")) < old["min"]
    is_higher = "max" in old and new.get("max", float("inf")) > old["max"]
    if is_lower or is_higher or ("below" in old and "below" not in new):
        yield weaker(_SORT, f"its {quote(name)} was {quote(before)}, and is {quote(after)}")
