"""The settings of a kind that say how its files are read."""

import codecs
from collections.abc import Iterable, Mapping

from lorewright.project.settings import Setting
from lorewright.reading.options import NO_OPTIONS, ReadOptions
from lorewright.values import as_list
from lorewright.wording import quote

# Each setting that holds for a whole file, and its name in ReadOptions.
_OPTIONS = {
    "encoding": "encoding",
    "tagField": "tag_field",
    "delimiter": "delimiter",
    "decimal": "decimal",
    "listSeparator": "list_separator",
    "listGaps": "list_gaps",
}
_READING = (*_OPTIONS, "sheet", "headerRow", "skipRows")
_ASCII = bytes(range(32, 127)) + b"\t\r\n"


def reading_settings(kind: Setting) -> dict[str, Setting]:
    found = {key: kind[key] for key in _READING if key in kind.value}
    if encoding := found.get("encoding"):
        _refuse_odd_encoding(encoding)
    return found


def sheets_of(settings: Mapping[str, Setting]) -> list[str]:
    return [str(name) for name in as_list(settings["sheet"].value)] if "sheet" in settings else []


def read_options(file: str, kinds: Iterable[Mapping[str, Setting]]) -> ReadOptions:
    """A file is read once, so the kinds that share it must agree. Raises ProjectError."""
    chosen: dict[tuple[str, str | None], Setting] = {}
    for settings in filter(None, kinds):
        for key in settings.keys() - {"sheet"}:
            setting = settings[key]
            sheets = sheets_of(settings) if key == "headerRow" else []
            for sheet in sheets if sheets else (None,):
                if chosen.setdefault((key, sheet), setting).value != setting.value:
                    message = f"two kinds read {quote(file)}, each with its own {quote(key)}"
                    raise setting.error(message, "give them the same one")
    if not chosen:
        return NO_OPTIONS
    whole = {_OPTIONS[key]: each.value for (key, _), each in chosen.items() if key in _OPTIONS}
    rows = ((sheet, int(each.value)) for (key, sheet), each in chosen.items() if key == "headerRow")
    if skipped := chosen.get(("skipRows", None)):
        whole["skipped_rows"] = tuple(as_list(skipped.value))
    return ReadOptions(**whole, header_rows=tuple(rows))


def _refuse_odd_encoding(setting: Setting) -> None:
    """Python has codecs that are no character sets, such as `unicode_escape`."""
    try:
        name = codecs.lookup(setting.value).name
        is_usable = "escape" not in name and name not in ("idna", "punycode", "utf-7")
        is_usable = is_usable and (name.startswith("utf-16") or _ASCII.decode(name).isascii())
    except (LookupError, ValueError):
        is_usable = False
    if not is_usable:
        hint = "write one such as `cp1250`, `cp1251`, `cp932`, `gbk` or `mac-roman`"
        raise setting.error(f"unknown encoding {quote(setting.value)}", hint)
