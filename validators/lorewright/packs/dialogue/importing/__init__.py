"""`import gaiden`, `yarn` and `twee`, and the reading of Yarn and Twee files where they are.

The work is imported only when it is done, so that `validate` does not pay for it.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from lorewright.api import (
    Content,
    Fault,
    Imported,
    Importer,
    ImportOption,
    Source,
    Translated,
    Translator,
)

_EXTENSIONS = {"yarn": ("yarn",), "twee": ("twee", "tw")}
_MAP = ImportOption("map", "FILE", "A story map: entry points, triggers, portraits and so on.")


def _import_story(format: str, source: Path, options: Mapping[str, Sequence[str]]) -> Imported:
    from lorewright.packs.dialogue.importing.stories import import_story

    return import_story(format, _EXTENSIONS[format], source, options["map"])


def _translate(
    format: str, sources: Sequence[Source], content: Content
) -> tuple[list[Translated], list[Fault]]:
    from lorewright.packs.dialogue.importing.stories import translate

    return translate(format, sources, content)


def _import_gaiden(source: Path, options: Mapping[str, Sequence[str]]) -> Imported:
    from lorewright.packs.dialogue.importing.gaiden import convert

    return convert(source, options["portraits"])


IMPORTERS = (
    Importer(
        "gaiden",
        """Convert the JSON data of the game GridGameGaiden.

        SOURCE is its dialogues.json, or the folder that holds it with campaign.json and the rest.
        """,
        _import_gaiden,
        [ImportOption("portraits", "PATH", "A folder of portraits, or a file that lists them.")],
    ),
    Importer(
        "yarn",
        "Convert Yarn Spinner scripts. SOURCE is a .yarn file, or a folder of them.",
        partial(_import_story, "yarn"),
        [_MAP],
    ),
    Importer(
        "twee",
        "Convert a Twine story in Twee 3. SOURCE is a .twee or .tw file, or a folder of them.",
        partial(_import_story, "twee"),
        [_MAP],
    ),
)
TRANSLATORS = (
    Translator(
        "yarn", _EXTENSIONS["yarn"], partial(_translate, "yarn"), r"//[ \t]*lorewright:([^\r\n]*)"
    ),
    Translator(
        "twee",
        _EXTENSIONS["twee"],
        partial(_translate, "twee"),
        r"<!--[ \t]*lorewright:([^\r\n]*?)(?:-->|(?=[\r\n])|\Z)",
    ),
)
