"""Puts the parts of the import together, and decides which kinds can be trusted."""

from collections.abc import Sequence
from pathlib import Path

from lorewright.api import (
    Imported,
    ProjectError,
    Source,
    join,
    listing,
    quote,
    to_long_yaml,
    value_at,
)
from lorewright.packs.dialogue.importing.gaiden import writing
from lorewright.packs.dialogue.importing.gaiden.catalogues import (
    Catalogue,
    read_catalogue,
    why_partial,
)
from lorewright.packs.dialogue.importing.gaiden.dialogues import Dialogues
from lorewright.packs.dialogue.importing.gaiden.fields import Fields, Log, Object, peek, present
from lorewright.packs.dialogue.importing.gaiden.finding import dialogues_at, find
from lorewright.packs.dialogue.importing.gaiden.portraits import read_portraits
from lorewright.packs.dialogue.importing.gaiden.spelling import NPCS, Spellings
from lorewright.packs.dialogue.importing.gaiden.themes import convert_themes
from lorewright_engine.dialogue.story import USUAL_ROLES

_STEMS = {"class": "classes", "item": "items"}
_SETTINGS = (
    "The campaign, `gaiden`, has `brewing: game`, since the format of the game's recipes is not"
    " documented, and no `start`: add a party to play it. The NPCs and roles are the game's fixed"
    " ones."
)


def convert(source: Path, portraits: Sequence[str]) -> Imported:
    """Raises ProjectError, with the place, for data that the game could not parse either."""
    log = Log()
    found = find(source, log)
    pictured = read_portraits(portraits, source if source.is_dir() else source.parent, log)
    _stop_at_faults(log)

    spellings = Spellings()
    catalogues = {}
    for kind, file in (("class", found.classes), ("item", found.items)):
        if file and (catalogue := read_catalogue(log, file, kind)):
            catalogues[kind] = catalogue
            spellings.define(kind, (record["id"] for record in catalogue.records))
    themes, extra = _campaign(found.campaign, spellings, log)
    dialogues = Dialogues(log, spellings)
    for file in found.dialogues:
        extra |= present(**{file.name: _add_dialogues(file, dialogues, log)})
    _stop_at_faults(log)

    lists = {"themes": themes} if themes else {}
    for kind, catalogue in catalogues.items():
        reason = why_partial(spellings[kind], found.others)
        if kind == "class" and not reason:
            reason = _why_heroes_matter(catalogue, pictured if dialogues.casts_any_hero else [])
        if reason:
            log.notes.append(f"{catalogue.source.name} was left out, since {reason}.")
            continue
        lists[_STEMS[kind]] = list(catalogue.records)
        extra |= present(**{catalogue.source.name: catalogue.beside})
        if kind == "class" and not catalogue.knows_heroes:
            log.notes.append(
                f"{catalogue.source.name} does not say which classes are heroes, so all count as"
                " such. Give the others `hero: false`."
            )
    lists["npcs"] = [{"id": name, "name": name.title()} for name in NPCS]
    lists["roles"] = [{"id": name} for name in USUAL_ROLES]

    campaign = present(id="gaiden", brewing="game", portraits=pictured, extra=extra)
    files = {"campaign.yaml": to_long_yaml(campaign)}
    files |= {f"{stem}.yaml": to_long_yaml(records) for stem, records in lists.items()}
    files |= writing.in_order("dialogues/dialogues", dialogues.records)
    log.notes += dialogues.notes()
    log.note_strays()
    unchecked = [stem for stem in ("themes", "classes", "items") if stem not in lists]
    return Imported(files, [*log.notes, *_last_notes(spellings, unchecked, bool(portraits))])


def _stop_at_faults(log: Log) -> None:
    if log.faults:
        raise ProjectError(log.faults)


def _campaign(
    file: Source | None, spellings: Spellings, log: Log
) -> tuple[list[Fields | None], Fields]:
    """The themes, and whatever else the file holds."""
    if not file:
        return [], {}
    if not isinstance(data := file.documents[0], dict):
        log.wrong_type(file, (), "a campaign", dict, data)
        return [], {}
    campaign = Object(log, file, (), data)
    return convert_themes(campaign, spellings), campaign.rest()


def _add_dialogues(file: Source, dialogues: Dialogues, log: Log) -> Fields:
    """Returns what stands beside a wrapped list."""
    whole = file.documents[0]
    path = dialogues_at(whole)
    data = value_at(whole, path)
    if isinstance(data, list) or peek(data, "Nodes") is not None:
        dialogues.add(file, path, data)
    else:
        log.wrong_type(file, path, "the dialogues", list, data)
    return {key: value for key, value in whole.items() if key not in path} if path else {}


def _why_heroes_matter(classes: Catalogue, pictured: list[str]) -> str | None:
    """A stand-in needs a portrait for every hero, and a class is one unless it says otherwise."""
    have = set(pictured)
    lacking = [record["id"] for record in classes.records if record["id"] not in have]
    if not (have and lacking) or classes.knows_heroes:
        return None
    return (
        "it does not say which classes are heroes, and `$lead`, `$with` or `$recruit` would then"
        f" need a portrait of {listing(lacking)}. To keep it, give each hero `IsHero: true`"
    )


def _last_notes(spellings: Spellings, unchecked: list[str], has_portraits: bool) -> list[str]:
    notes = []
    if spellings.respelt:
        changes = join(f"{quote(old)} to {quote(new)}" for old, new in spellings.respelt)
        notes.append(f"Ids are case-sensitive here, so these follow their definition: {changes}.")
    if unchecked:
        kinds = ["themes", "stages", *unchecked[1:]] if unchecked[0] == "themes" else unchecked
        notes.append(f"No {join(kinds, 'or')} are defined, so their ids will not be checked.")
    if not has_portraits:
        notes.append("Portraits will not be checked. To check them, import with `--portraits`.")
    return [*notes, _SETTINGS]
