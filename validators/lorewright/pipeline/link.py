"""Checks that every reference names something."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from lorewright import limits
from lorewright.content import Content, SlowPatternError, local_names
from lorewright.faults import Fault, Related, Written
from lorewright.pipeline.idle_references import (
    misspelt_selectors,
    refuse_misspelt_field,
    wrongly_shaped,
)
from lorewright.project.kinds import Kind
from lorewright.project.targets import Target
from lorewright.records import Record, Reference
from lorewright.suggest import did_you_mean
from lorewright.values import ValuePath, is_within
from lorewright.wording import listing, quote

if TYPE_CHECKING:
    from lorewright.incremental.kept import Kept
    from lorewright.incremental.linking import Linked

_MOST_LISTED = 8


def link(
    content: Content, shape_faults: list[Fault], kept: "Kept | None" = None
) -> tuple[list[Fault], list[Reference]]:
    """The faults, and the references that name asset files."""
    misshapen: dict[Record, list[ValuePath]] = {}
    for fault in shape_faults:
        if fault.place.record:
            misshapen.setdefault(fault.place.record, []).append(fault.place.record_path)
            writer, path = fault.place.record.writer(fault.place.record_path)
            if writer.is_abstract:
                misshapen.setdefault(writer, []).append(path)
    faults: list[Fault] = []
    assets: list[Reference] = []
    missed: dict[Target, None] = {}
    used: set[Target] = set()
    repeats = _Repeats(content)
    linked = kept.linked if kept else None
    if linked:
        linked.begin(content)
    for kind in content.project.kinds.values():
        for record in _needing_a_closer_look(content, kind, used, assets, linked):
            faults_before = len(faults)
            # A schema says which shapes are meant. Without one, an odd shape is suspect.
            faults += () if kind.schemas else wrongly_shaped(content, record)
            try:
                references = content.references(record)
            except SlowPatternError as error:
                faults.append(_too_slow(error))
                linked = None
                continue
            for reference in references:
                if reference.to_file:
                    assets += () if record.is_abstract else (reference,)
                    faults += _ambiguous(content, reference)
                elif not reference.resolved and _is_to_blame(content, reference, misshapen):
                    missed.setdefault(reference.target)
                    content.unresolved.append(reference)
                    if not repeats.is_one(reference):
                        faults.append(_unknown(content, reference))
            if linked and len(faults) == faults_before and all(r.resolved for r in references):
                linked.clear(content, record, references)
    for kind in content.project.kinds.values():
        faults += misspelt_selectors(content, kind, used)
    for target in missed:
        refuse_misspelt_field(content, target)
    return faults, assets


class _Repeats:
    """A parent's bad reference comes again in each heir, and would be reported only once."""

    def __init__(self, content: Content) -> None:
        waivers = content.project.settings.value.get("waivers") or ()
        self._waived = {str(each["record"]) for each in waivers if "record" in each}
        self._seen: set[tuple[Record, ValuePath, Target, str]] = set()

    def is_one(self, reference: Reference) -> bool:
        record = reference.record
        writer, path = record.writer(reference.path)
        if writer is record or record.id in self._waived or record.label in self._waived:
            return False
        known = len(self._seen)
        self._seen.add((writer, path, reference.target, reference.name))
        return len(self._seen) == known


def _needing_a_closer_look(
    content: Content,
    kind: Kind,
    used: set[Target],
    assets: list[Reference],
    linked: "Linked | None",
) -> Iterator[Record]:
    """Most references are plain ids that exist, and a set lookup is all that they cost."""
    known: dict[Target, set[str]] = {}
    shelf = content.shelves[kind.name]
    for record in (*shelf.records, *shelf.abstract.values()) if kind.finders else ():
        if linked and (earlier := linked.cleared.get(record)):
            used |= earlier.targets
            assets += earlier.assets
            continue
        is_settled = True
        local: dict[str, set[str]] = {}
        for target, value, _ in content.marked_values(record):
            if (ids := known.get(target)) is None:
                ids = known[target] = _plain_ids(content, target)
            if (type(value) is str and value in ids) or value is None:
                continue
            if type(value) is int:
                is_settled &= str(value) in ids
            elif type(value) is list:
                is_settled &= all(type(item) is str and item in ids for item in value)
            elif len(target.local) == 1 and _is_plain(target) and type(value) is str:
                if (selector := target.local[0].text) not in local:
                    local[selector] = set(local_names(record, target))
                is_settled &= value in local[selector]
            else:
                is_settled = False
        if not is_settled:
            yield record
        elif linked:
            linked.clear(content, record, None)
    used.update(known)


def _is_plain(target: Target) -> bool:
    return not (target.field or target.keys or target.pattern or target.prefix)


def _plain_ids(content: Content, target: Target) -> set[str]:
    shelves = [content.shelves[name].ids for name in target.kinds if _is_plain(target)]
    return shelves[0] if len(shelves) == 1 else set().union(*shelves)


def _is_to_blame(
    content: Content, reference: Reference, misshapen: dict[Record, list[ValuePath]]
) -> bool:
    """False where the reference may only be the victim of a fault that is already reported."""
    target, record = reference.target, reference.record
    if record.writer(reference.path)[0].is_external or (target.local and not record.sound):
        return False
    if target.optional and not (target.assets and _miscased(content, reference)):
        return False
    if target.when_defined and not any(map(content.defines, target.kinds)):
        content.unchecked.update(dict.fromkeys(target.kinds))
        return False
    if any(is_within(path, reference.path) for path in misshapen.get(record, ())):
        return False
    if reference.path[:-1] in misshapen.get(record, ()) and isinstance(reference.path[-1], int):
        return False
    return not any(content.shelves[kind].may_hide(reference.name) for kind in target.kinds)


def _unknown(content: Content, reference: Reference) -> Fault:
    target, name = reference.target, reference.name
    message = f"unknown {target.noun} {quote(name)}"
    if target.assets and content.assets.leaves_project(target, name):
        message = f"the {target.noun} {quote(name)} leads outside the project folder"
        return Fault(reference.place, message, "copy the file into the project", rule=target.rule)
    if target.assets and (part := content.assets.hidden_part(target, name)):
        message = f"the {target.noun} {quote(name)} leads to {quote(part)}, which is hidden"
        advice = "what is hidden may hold secrets: move the file, or spell that part out in `asset`"
        return Fault(reference.place, message, advice, rule=target.rule)
    if target.assets and (file := _miscased(content, reference)):
        message = f"the {target.noun} {quote(name)} differs from {quote(file)} in letter case"
        advice = "make them match: Windows and macOS would find the file, but Linux would not"
        return Fault(reference.place, message, advice, rule=target.rule)
    for kind in () if target.field else target.kinds:
        if abstract := content.shelves[kind].abstract.get(name):
            message = f"the {kind} {quote(name)} is abstract, so the game will not have it"
            defined = [Related(abstract.at(), "it is defined here")]
            advice = "name one of its heirs, or make it concrete"
            return Fault(reference.place, message, advice, defined, rule=target.rule)
    hint = did_you_mean(content.suggestions(reference))
    related = []
    if hint is None and target.assets:
        hint = f"there is no file {quote(target.assets[0].replace('{}', name))}"
    for kind, shelf in content.shelves.items() if hint is None and target.kinds else ():
        if name in shelf.by_id and kind not in target.kinds:
            hint = f"that id belongs to the kind {quote(kind)}, not {listing(target.kinds, 'or')}"
            related = [Related(shelf.by_id[name].at(), f"the {kind} is defined here")]
            break
    hint = hint or _choices(content, reference)
    known = partial(content.known_names, reference)
    return Fault(
        reference.place, message, partial(_quote_hint, name, known, hint), related, rule=target.rule
    )


def _miscased(content: Content, reference: Reference) -> str | None:
    return content.assets.in_other_case(reference.target, reference.name)


def _quote_hint(name: str, known: Callable[[], list[str]], usual: str, written: Written) -> str:
    """`007` is read as the number 7, and so misses the id `007`."""
    if written.text != name and written.text[:1].isdigit() and written.text in known():
        return f'this is read as a number: put it in quotes, as "{written.text}"'
    return usual


def _choices(content: Content, reference: Reference) -> str:
    target = reference.target
    if sum(len(content.shelves[kind].ids) for kind in target.kinds) <= _MOST_LISTED:
        known = content.known_names(reference)
        if 0 < len(known) <= _MOST_LISTED:
            return f"use {listing(known, 'or')}, or define it"
    return "define it, or name one that exists"


def _ambiguous(content: Content, reference: Reference) -> Iterator[Fault]:
    found = content.assets.files_named(reference.target, reference.name)
    if len(found) > 1:
        message = f"the {reference.target.noun} {quote(reference.name)} names several files"
        yield Fault(reference.place, message, f"keep one of {listing(found)}", rule="duplicate-id")


def _too_slow(error: SlowPatternError) -> Fault:
    message = f"a pattern took more than {limits.PATTERN_SECONDS:g} s over this text"
    related = [Related(error.target.setting.place, "the reference is declared here")]
    hint = "simplify the pattern: a repeat inside a repeat is the usual cause"
    return Fault(error.record.at(*error.path), message, hint, related, rule="limit", fatal=True)
