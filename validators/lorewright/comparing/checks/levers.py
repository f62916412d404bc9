"""The fields by which a pack's records set how strictly they are checked."""

from collections.abc import Iterator

from lorewright.comparing.checks.easing import Easing
from lorewright.comparing.diagnostics import without
from lorewright.comparing.fields import canonical, field_changes, is_same
from lorewright.content import Content
from lorewright.pack import Lever
from lorewright.records import Record
from lorewright.values import Value
from lorewright.wording import join, listing, quote


def eased_levers(base: Content, head: Content) -> Iterator[Easing]:
    # Levers under one field go together, so that removing it is told once.
    groups: dict[tuple[str, str], list[Lever]] = {}
    for lever in (lever for pack in head.project.packs for lever in pack.levers):
        if lever.kind in base.shelves:
            groups.setdefault((lever.kind, lever.path.partition(".")[0]), []).append(lever)
    for (kind, field), levers in groups.items():
        for old, new in _pairs(base, head, kind):
            eased = list(_eased_between(old, new, levers))
            if len(eased) > 1 and new and field not in new.value:
                meaning = join(dict.fromkeys(e.meaning for e, _ in eased if e.sense != "steers"))
                whole = eased[0][0]._replace(path=field, meaning=meaning)
                eased = [(whole, "is removed")]
            yield from (_easing(lever, new, how) for lever, how in eased)


def _eased_between(
    old: Record | None, new: Record | None, levers: list[Lever]
) -> Iterator[tuple[Lever, str]]:
    """Of several levers on one path, only the first that is eased."""
    told = set()
    for lever in levers:
        before, after = (_value(each, lever) for each in (old, new))
        if lever.path in told or is_same(before, after):
            continue
        if how := _eased(lever, before, after):
            told.add(lever.path)
            yield lever, how


def _pairs(
    base: Content, head: Content, kind: str
) -> Iterator[tuple[Record | None, Record | None]]:
    """A kind with no ids holds settings, which may come and go. A new record weakens nothing."""
    if head.project.kinds[kind].has_ids:
        pairs = ((base.get(kind, each.id or ""), each) for each in head.records(kind))
        yield from ((old, new) for old, new in pairs if old)
    elif head.is_whole(kind):
        yield next(iter(base.records(kind)), None), next(iter(head.records(kind)), None)


def _value(record: Record | None, lever: Lever) -> Value:
    value = record.value if record else None
    for step in lever.path.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return lever.usual if value is None else value


def _eased(lever: Lever, before: Value, after: Value) -> str | None:
    """How it was eased, if it was."""
    if lever.sense == "exempts":
        if isinstance(after, list):
            added = _missing(after, before or [])
            return f"now also has {listing(added)}" if added else None
        return f"is now {quote(after)}" if after and not before else None
    if lever.sense == "steers":
        if isinstance(before or after, dict):
            fields = field_changes(before or {}, after or {})
            # A new entry asks for more, and a description for nothing.
            kept = (each for each in fields if each.change != "added" or len(each.path) > 1)
            names = [each.field for each in kept if each.path[1:] != ("description",)]
            return f"changed for {listing(names)}" if names else None
        is_new_part = before is None and "." in lever.path
        return None if is_new_part else f"was {_words(before)}, and is {_words(after)}"
    if before is None:
        return None
    if after is None:
        return "is removed" if before != [] and before != {} else None
    if lever.sense == "demands":
        lost = _missing(list(before), list(after))
        return f"no longer has {listing(lost)}" if lost else None
    was, now = _height(lever, before), _height(lever, after)
    if lever.sense == "floor":
        return f"falls from {before} to {after}" if now < was else None
    return f"rises from {before} to {after}" if now > was else None


def _height(lever: Lever, value: Value) -> Value:
    if not lever.ranks:
        return value
    return next((at for at, start in enumerate(lever.ranks) if value.startswith(start)), 0)


def _missing(items: list[Value], others: list[Value]) -> list[Value]:
    return without(items, map(canonical, others), canonical)


def _words(value: Value) -> str:
    return "unset" if value is None else quote(value)


def _easing(lever: Lever, record: Record | None, how: str) -> Easing:
    label = record.label if record else None
    message = f"{quote(label or lever.kind)}: {quote(lever.path)} {how}, so {lever.meaning}"
    place = record.at(*lever.path.split(".")) if record else None
    return Easing("field", message, lever.sense != "steers", place, label)
