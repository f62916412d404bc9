"""Converts the themes of campaign.json, with their crawls and stages."""

from lorewright.api import Value
from lorewright.packs.dialogue.importing.gaiden.fields import Fields, Object, each, peek, present
from lorewright.packs.dialogue.importing.gaiden.spelling import Spellings


def convert_themes(campaign: Object, spellings: Spellings) -> list[Fields | None]:
    """Also defines the spelling of themes and stages."""
    themes = each(lambda theme: _theme(theme, spellings), campaign.parts("Themes", "a theme"))
    stages = [stage for theme in themes if theme for stage in theme["stages"] if stage]
    spellings.define("theme", (theme.get("id") for theme in themes if theme))
    spellings.define("stage", (stage.get("id") for stage in stages))
    return themes


def _theme(written: Object, spellings: Spellings) -> Fields:
    theme = present(id=written.take("Id", str), name=written.word("Name"))
    theme |= present(crawl=written.word("Crawl"))
    path = (*written.path, written.key("Stages"))
    stages: list[Fields | None] = []
    for index, entry in enumerate(written.take("Stages", list) or ()):
        if isinstance(entry, dict):
            stage = Object(written.log, written.source, (*path, index), entry)
            stages.append(_stage(stage, spellings))
        elif entry is None:
            stages.append(None)
        elif type(entry) in (str, int):
            stages.append({"id": str(entry)})
        else:
            written.log.wrong_type(written.source, (*path, index), "a stage", dict, entry)
    return theme | {"stages": stages} | present(extra=_out_of_sight(written.rest()))


def _stage(written: Object, spellings: Spellings) -> Fields:
    # Triggers name a stage by text, but how a stage gives its own id is not documented.
    name = written.take("Id", int if type(written.look("Id")) is int else str)
    waves = written.look("Waves")
    lists = [peek(wave, "Guests") for wave in waves] if isinstance(waves, list) else []
    guests = [guest for each in lists if isinstance(each, list) for guest in each]
    plain = [spellings["class"](guest) for guest in guests if guest and isinstance(guest, str)]
    if any(not isinstance(guest, str) for guest in guests):
        note = "Guests that are not plain class ids are only in `extra`, so no check sees them."
        if note not in written.log.notes:
            written.log.notes.append(note)
    return present(
        id=None if name is None else str(name),
        name=written.word("Name"),
        guests=list(dict.fromkeys(plain)),
        extra=_out_of_sight(written.rest()),
    )


def _out_of_sight(value: Value) -> Value:
    """Any list called `stages` in a theme's file is read as stages. The game's `Stages` is not."""
    if isinstance(value, list):
        return [_out_of_sight(item) for item in value]
    if not isinstance(value, dict):
        return value
    other = "Stages"
    while other in value:
        other += "_"
    return {other if key == "stages" else key: _out_of_sight(item) for key, item in value.items()}
