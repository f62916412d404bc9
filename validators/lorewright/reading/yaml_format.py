"""YAML 1.2 with merge keys. Most files take the native path; the rest, the careful one."""

import yaml_rs

from lorewright import limits
from lorewright.reading import yaml_guard
from lorewright.reading.layout import MERGE_KEY, Layout
from lorewright.reading.plain import are_plain, may_have_long_numbers
from lorewright.reading.problems import Problem
from lorewright.values import Value, as_list

# yaml-rs copies what an alias names. Few copies can neither fill memory nor nest very deep.
_MOST_COPIED_NATIVELY = 4_096
# In characters.
_WORTH_A_NATIVE_CALL = 60


class _NeedsCareError(Exception):
    pass


def parse(text: str, tag_field: str | None = None) -> tuple[list[Value], list[Problem]]:
    yaml_guard.refuse_unsafe(text)
    documents = parse_natively(text)
    if documents is not None:
        return documents, []
    from lorewright.reading.yaml_careful import parse_carefully

    return parse_carefully(text, tag_field, _WORTH_A_NATIVE_CALL)


def layout(text: str, tag_field: str | None = None) -> Layout:
    """Only for text that `parse` has read."""
    from lorewright.reading.yaml_scanning import compose

    return Layout(text, compose(text, strict=False), tag_field)


def has_aliases(text: str) -> bool:
    """Found without expanding them. Raises UnreadableError."""
    if not yaml_guard.may_have_aliases(text):
        return False
    from lorewright.reading.yaml_errors import refuse_bad_syntax

    yaml_guard.refuse_unsafe(text)
    refuse_bad_syntax(text)
    return any(node.shape == "alias" for root in layout(text).documents for node in root.walk())


def parse_natively(text: str) -> list[Value] | None:
    """The documents, or None when only the careful path can read them or say what is wrong."""
    if yaml_guard.would_be_misread(text) or may_have_long_numbers(text):
        return None
    several = yaml_guard.may_have_documents(text)
    # yaml-rs misreads a block of text whose last line is unfinished.
    if not text.endswith(("\n", "\r")):
        text += "\n"
    aliased = yaml_guard.may_have_aliases(text)
    copies = min(_MOST_COPIED_NATIVELY, limits.ALIAS_CHARACTERS // (len(text) + 1))
    try:
        # Several documents come back as a list, and so does one that is a list. A last
        # document of our own settles which it is.
        loaded: Value = yaml_rs.loads(
            text + "--- 0" if several else text,
            parse_datetime=False,
            alias_limits=yaml_rs.AliasLimits(max_total_replayed_events=copies),
        )
        documents = as_list(loaded) if several else [loaded]
        # A document that is only a block of text can swallow the documents after it.
        if loaded is None or str in map(type, documents):
            return None
        if several:
            documents.pop()
        if not are_plain(documents):
            return None
        if aliased or ("<" in text and MERGE_KEY in text):
            documents = [_merged(document, aliased) for document in documents]
    except (ValueError, TypeError, _NeedsCareError):
        return None
    return documents


def _merged(value: Value, aliased: bool) -> Value:
    if type(value) is list:
        return [_merged(item, aliased) for item in value]
    if type(value) is not dict:
        # yaml-rs turns an alias that contains itself into null.
        if value is None and aliased:
            raise _NeedsCareError
        return value
    result: dict[str, Value] = {}
    for key, child in value.items():
        child = _merged(child, aliased)
        if key != MERGE_KEY:
            result[key] = child
        elif not merge_into(result, child):
            raise _NeedsCareError
    return result


def merge_into(result: dict[str, Value], merged: Value) -> bool:
    """Applies a merge key. False if its value is not a map or a list of maps."""
    for defaults in as_list(merged):
        if type(defaults) is not dict:
            return False
        for key, value in defaults.items():
            result.setdefault(key, value)
    return True
