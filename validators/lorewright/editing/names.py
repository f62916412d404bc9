"""What a new id may be."""

import re

from lorewright.content import Content
from lorewright.faults import RefusalError
from lorewright.records import Record
from lorewright.relations import records_by_id
from lorewright.system import is_device_name
from lorewright.wording import quote

_LONGEST_FILE_NAME = 200
# What some system refuses in a file's name, and what globs pass over.
_BAD_FILE_NAME = re.compile(r'.*[/\\:*?"<>|]|[.#]|~\$|.*[.~]$|$')


def refuse_bad_id(content: Content, kind: str, name: str, renamed: Record | None = None) -> None:
    if not name or name != name.strip():
        raise RefusalError("an id is not empty, and has no space at either end")
    if not name.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise RefusalError(f"the id {quote(name)} has a character that cannot be seen")
    holder = records_by_id(content, kind).get(name)
    if holder and holder is renamed:
        raise RefusalError(f"the {kind} already has the id {quote(name)}")
    if holder or name in content.shelves[kind].ids:
        where = f"in {holder.file}" if holder else "outside this project's files"
        raise RefusalError(f"the {kind} {quote(name)} already exists, {where}")


def is_file_name(name: str) -> bool:
    is_bad = _BAD_FILE_NAME.match(name) or is_device_name(name)
    return not is_bad and len(name.encode()) <= _LONGEST_FILE_NAME


def refuse_bad_file_name(stem: str) -> None:
    if not is_file_name(stem):
        raise RefusalError(f"this id is also a file's name, which {quote(stem)} cannot be")
