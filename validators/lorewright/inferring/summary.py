"""What `init` says that it concluded, and why. The project file has the rest."""

from collections.abc import Iterator, Sequence

from lorewright.inferring.drafts import Draft
from lorewright.inferring.foreign_keys import named_by
from lorewright.inferring.links import Slot, means_nothing
from lorewright.inferring.naming import first_few, says_id
from lorewright.inferring.placing import Declaration
from lorewright.inferring.project_text import how_it_is_kept
from lorewright.inferring.run import Inference
from lorewright.inferring.sections import Layout
from lorewright.wording import join, listing, plural, quote

_MOST_ROWS = 14
_MOST_NOTES = 5
_MOST_GUESSES = 3
_WIDEST_CELL = 44


def summary(inference: Inference) -> list[str]:
    kinds = [draft for draft in inference.drafts if not draft.kind_from]
    sure = [each for each in inference.declarations if each.is_sure]
    files = len(inference.survey.data) + len(inference.survey.broken)
    lines = [f"Found {plural(len(kinds), 'kind')} of record in {plural(files, 'file')}:"]
    largest = sorted(kinds, key=lambda draft: -len(draft.values))[:_MOST_ROWS]
    lines += _table([_kind_row(draft) for draft in kinds if draft in largest], len(kinds))
    if sure:
        lines += ["", f"Found {plural(len(sure), 'reference')}, by how many values name something:"]
        most_used = sorted(sure, key=lambda d: -sum(link.verdict.total for link in d.links))
        shown = [each for each in sure if each in most_used[:_MOST_ROWS]]
        lines += _table(list(map(_reference_row, shown)), len(sure))
    else:
        lines += ["", "Found no references."]
    if notes := list(_notes(inference)):
        lines += ["", *notes]
    return lines


def _kind_row(draft: Draft) -> list[str]:
    if not draft.has_ids:
        named = "no id"
    elif draft.id_field:
        named = f"id {quote(draft.id_field)}"
    else:
        named = (
            "id by file name" if draft.layout is Layout.FILE and not draft.inside else "id by key"
        )
    facts = [how_it_is_kept(draft), named]
    facts += [f"inherits by {quote(draft.inheritance.parent)}"] if draft.inheritance else []
    facts += ["your schema"] if draft.own_schema else []
    sources = draft.sources
    where = sources[0].name if len(sources) == 1 else plural(len(sources), "file")
    return [draft.name, f"{len(draft.values):,}", where, ", ".join(facts)]


def _reference_row(declaration: Declaration) -> list[str]:
    link = declaration.links[0]
    path = declaration.selector.removeprefix("$") + " (keys)" * declaration.is_keys
    nouns = (f"own {each.noun}" if each.local else each.noun for each in link.targets)
    targets = link.assets or list(dict.fromkeys(nouns))
    target = join(targets if len(targets) < 4 else [targets[0], f"{len(targets) - 1} more"], "or")
    return [declaration.draft.name + path, f"-> {target}", declaration.evidence]


def _table(rows: Sequence[list[str]], total: int) -> Iterator[str]:
    rows = [[*map(_shortened, row[:-1]), row[-1]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if cell.replace(",", "").isdigit() else cell.ljust(width)
            for cell, width in zip(row, widths, strict=True)
        )
        yield ("  " + "  ".join(cells)).rstrip()
    if total > len(rows):
        yield f"  and {total - len(rows):,} more"


def _shortened(cell: str) -> str:
    half = _WIDEST_CELL // 2 - 2
    return cell if len(cell) <= _WIDEST_CELL else f"{cell[:half]}...{cell[-half:]}"


def _guesses(guesses: Sequence[Declaration]) -> Iterator[str]:
    """With the values that name nothing, since a fault may be among them."""
    if not guesses:
        return
    yield f"Unsure of {plural(len(guesses), 'more reference')}: see the lines marked `unsure`."
    rows = []
    for each in sorted(guesses, key=lambda each: len(_unknown(each)))[:_MOST_GUESSES]:
        *cells, evidence = _reference_row(each)
        unknown = first_few([quote(name) for name in _unknown(each)])
        rows.append([*cells, evidence + f", but not {unknown}" * bool(unknown)])
    yield from _table(rows, len(guesses))


def _unknown(guess: Declaration) -> list[str]:
    verdicts = [link.verdict for link in guess.links]
    names = {name for each in verdicts for name in (*each.faults, *each.accepted)}
    return sorted(name for name in names if not means_nothing(name))


def _place(slot: Slot) -> str:
    return f"{slot.draft.name}.{slot.name}"


def _is_stray_id(slot: Slot) -> bool:
    """A column such as `boss_id`, where no kind is called `boss`."""
    is_own = slot.name == slot.draft.id_field or not named_by(slot.name)
    return slot.draft.layout is Layout.ROWS and says_id(slot.name) and not is_own


def _notes(inference: Inference) -> Iterator[str]:
    with_builtins = [draft for draft in inference.drafts if draft.builtin]
    if with_builtins:
        names = (f"{draft.name} {listing(sorted(draft.builtin))}" for draft in with_builtins[:3])
        more = ", and more" * (len(with_builtins) > 3)
        yield f"Often named but never defined, so taken as built in: {'; '.join(names)}{more}."
    sure = [link for each in inference.declarations if each.is_sure for link in each.links]
    excused = {name for link in sure for name in link.verdict.accepted if not means_nothing(name)}
    if excused:
        yield (
            f"Let {plural(len(excused), 'unknown name')} pass, as defined outside this folder:"
            " see the lists under `none`."
        )
    yield from _guesses([each for each in inference.declarations if not each.is_sure])
    if respelt := [f"{_place(each.slot)} ({each.target.noun})" for each in inference.respelt]:
        yield f"Names in another spelling, so listed in the schema as enums: {first_few(respelt)}."
    if strays := [_place(slot) for slot in inference.unlinked if _is_stray_id(slot)]:
        yield f"Named like ids, but of no kind that was found, so not checked: {first_few(strays)}."
    if skipped := inference.survey.skipped:
        reasons = (
            f"{names[0] if len(names) == 1 else plural(len(names), 'file')} ({reason})"
            for reason, names in skipped.items()
        )
        yield f"Passed over {join(reasons)}."
    if broken := inference.survey.broken:
        unread = first_few([source.name for source in broken])
        yield f"Could not read {unread}, so references to what is there may be missing."
    yield from (f"{note}." for note in inference.notes[:_MOST_NOTES])
