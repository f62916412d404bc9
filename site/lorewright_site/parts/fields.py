"""Any value of a record, with its references as links and its assets shown."""

import json
from collections.abc import Collection

from lorewright.records import Record, Reference
from lorewright.values import Value, ValuePath
from lorewright_site.markup import Html, html, joined, shortened, tag
from lorewright_site.media import is_picture
from lorewright_site.page import Page
from lorewright_site.parts.tables import plain_table
from lorewright_site.parts.widgets import picture
from lorewright_site.site import Site

# Deeper values are shown as JSON, since each level takes some of the page's width.
_DEEPEST = 8
_MOST_COLUMNS = 6
_LONGEST_INLINE = 60
_MOST_IN_A_CELL = 4
_LONGEST_CELL = 90


class Fields:
    def __init__(self, site: Site, page: Page, record: Record) -> None:
        self._site = site
        self._page = page
        self._record = record
        # By path, and by whether it is the key there that names something.
        self._references: dict[tuple[ValuePath, bool], list[Reference]] = {}
        for each in site.content.references(record):
            if each.to_file or each.to_record not in (None, record):
                self._references.setdefault((each.path, each.target.keys), []).append(each)

    def whole(self, without: Collection[str] = ()) -> Html:
        value = self._record.value
        if isinstance(value, dict):
            value = {name: each for name, each in value.items() if name not in without}
        return tag("div.lw-fields", self.value(value, ())) if value != {} else Html("")

    def value(self, value: Value, path: ValuePath) -> Html:
        if not isinstance(value, dict | list):
            return self._scalar(value, path)
        if not value:
            return tag("span.lw-faint", "none")
        if len(path) >= _DEEPEST:
            return tag("code", json.dumps(value, ensure_ascii=False))
        if isinstance(value, dict):
            pairs = (
                (tag("dt", self._key(name, path)), tag("dd", self.value(each, (*path, name))))
                for name, each in value.items()
            )
            if len(path) > 1 and _fits_a_line(value):
                return tag("dl.lw-in-a-line", (tag("div", pair) for pair in pairs))
            return tag("dl", pairs)
        if columns := _columns(value):
            rows = (
                [self.value(row[name], (*path, n, name)) if name in row else "" for name in columns]
                for n, row in enumerate(value)
            )
            return plain_table(columns, rows)
        items = [self.value(each, (*path, index)) for index, each in enumerate(value)]
        if _is_inline(value):
            return joined(items)
        if all(isinstance(each, str) for each in value):
            return html(tag("p", item) for item in items)
        return tag("ol", (tag("li", item) for item in items))

    def brief(self, value: Value, path: ValuePath) -> Html | int | float:
        """For a cell of a table. A number stays one, so that it is set and sorted as one."""
        if type(value) in (int, float) and (path, False) not in self._references:
            number: int | float = value
            return number
        if not isinstance(value, dict | list):
            return self._scalar(value, path, is_brief=True)
        if len(path) > 2:
            return html("…")
        if (
            isinstance(value, list)
            and value
            and isinstance(value[0], str)
            and not _is_inline(value)
        ):
            return self.brief(value[0], (*path, 0))
        if isinstance(value, dict):
            parts = [
                html(self._key(name, path), ": ", self.brief(value[name], (*path, name)))
                for name in list(value)[:_MOST_IN_A_CELL]
            ]
        else:
            shown = enumerate(value[:_MOST_IN_A_CELL])
            parts = [html(self.brief(each, (*path, index))) for index, each in shown]
        parts += [html("…")] * (len(value) > _MOST_IN_A_CELL)
        return joined(parts, " " if isinstance(value, list) and len(path) > 1 else ", ")

    def _key(self, name: str, path: ValuePath) -> Html:
        named = self._references.get(((*path, name), True))
        return self._named(named[0], name, True) if named else html(name)

    def _scalar(self, value: Value, path: ValuePath, is_brief: bool = False) -> Html:
        if value is None:
            return tag("span.lw-faint", "none")
        text = value if isinstance(value, str) else json.dumps(value)
        references = self._references.get((path, False), [])
        if references and not references[0].target.pattern:
            return self._named(references[0], text, is_brief)
        if is_brief:
            style = "span.lw-long" if len(text) > _LONGEST_INLINE else "span"
            return tag(style, shortened(text, _LONGEST_CELL))
        shown = tag("span.lw-lines", text.strip("\n")) if "\n" in text else html(text)
        links = [self._named(each, each.name, True) for each in references]
        return html(shown, " (", joined(links), ")") if links else shown

    def _named(self, reference: Reference, text: str, is_brief: bool) -> Html:
        if reference.to_record:
            return self._site.link(self._page, reference.to_record, text)
        file = self._site.media.publish(reference.to_file or "")
        if file and is_picture(file):
            style = "lw-thumb" if is_brief else "lw-asset"
            return html(picture(self._page, file, "", style), text)
        if file and not is_brief:
            source = self._page.file_url(file)
            sound = tag("audio.lw-asset", src=source, controls=True, preload="none")
            return html(sound, text)
        return html(text)


def _is_inline(value: Value) -> bool:
    if isinstance(value, list):
        return all(not isinstance(each, list) and _is_inline(each) for each in value)
    return not isinstance(value, dict) and len(str(value)) <= _LONGEST_INLINE


def _fits_a_line(fields: dict[str, Value]) -> bool:
    is_flat = not any(isinstance(each, dict | list) for each in fields.values())
    return is_flat and len(str(fields)) <= _LONGEST_INLINE


def _columns(items: list[Value]) -> list[str]:
    """The fields of a list of flat maps, which reads best as a table."""
    if len(items) < 2 or not all(isinstance(item, dict) for item in items):
        return []
    columns = list(dict.fromkeys(name for item in items for name in item))
    is_flat = all(
        not isinstance(v, dict | list) or _is_inline(v) for i in items for v in i.values()
    )
    return columns if is_flat and len(columns) <= _MOST_COLUMNS else []
