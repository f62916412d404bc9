"""Waivers, from the project file and from comments."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from lorewright.diagnostics import Diagnostic
from lorewright.faults import Fault, Place
from lorewright.pack import Translator
from lorewright.pipeline.locate import Locator
from lorewright.project.settings import Setting
from lorewright.reading.source import Source
from lorewright.records import Record
from lorewright.suggest import did_you_mean, near
from lorewright.values import ValuePath, is_within
from lorewright.wording import quote

_MARK = "lorewright:"
_COMMENT = rf"#(?<![^\s]#)[ \t]*{_MARK}([^\r\n]*)"
_LINE_COMMENT = re.compile(rf"(?:#|//)[ \t]*{_MARK}(.*)")
_ALLOW = re.compile(r"\s*allow\s+([\w-]+?(?:\s*,\s*[\w-]+?)*)(?:\s+--\s*(.*))?\s*")
_FORM = "write `# lorewright: allow RULE -- reason`"


@dataclass(eq=False)
class Waiver:
    rule: str
    place: Place
    file: str | None = None
    line: int | None = None
    record: str | None = None
    path: ValuePath = ()
    covered: list[Diagnostic] = field(default_factory=list)

    @property
    def used(self) -> bool:
        return bool(self.covered)

    def covers(self, diagnostic: Diagnostic) -> bool:
        fault = diagnostic.fault
        sides = [(fault.place, diagnostic.location)]
        if fault.mutual:
            sides.append((fault.related[0].place, diagnostic.related[0][0]))
        return any(
            self.file in (None, location.file)
            and self.line in (None, location.line)
            and (self.record is None or self.names(record))
            and is_within(path, self.path)
            for place, location in sides
            for record, path in _holders(place)
        )

    def names(self, record: Record | None) -> bool:
        return record is not None and self.record in (record.label, record.id)


def _holders(place: Place) -> list[tuple[Record | None, ValuePath]]:
    """A waiver may name the record that wrote a value, or one that inherits it."""
    own = place.record, place.record_path
    return [own, place.record.writer(place.record_path)] if place.record else [own]


def from_project(settings: Setting) -> Iterator[Waiver]:
    for setting in settings["waivers"].each() if "waivers" in settings.value else ():
        file, record = setting.get("file"), setting.get("record")
        yield Waiver(
            setting.value["rule"],
            setting.place,
            file=file.path() if file else None,
            record=str(record.value) if record else None,
            path=tuple(setting.value.get("path", ())),
        )


def from_comments(
    sources: Iterable[Source],
    rules: Collection[str] | None,
    locator: Locator,
    translators: Iterable[Translator],
) -> Iterator[Waiver | Fault]:
    """With `rules` as None, some rules may be unread, so no name is called unknown."""
    patterns = {each.format: each.waiver_comment for each in translators} | {"yaml": _COMMENT}
    for source in sources:
        if _MARK not in source.text or not source.readable:
            continue
        lines, line = locator.lines(source), 0
        for comment in _waiver_comments(source, patterns.get(source.format or ""), locator):
            # A comment on a line of its own is about the next line that is not one.
            line = max(line, lines.position(comment.start())[0])
            opener = re.compile(rf"\s*{re.escape(comment[0].partition(_MARK)[0].strip())}")
            while line < len(lines.starts) and opener.match(lines.line(line)):
                line += 1
            yield from _from_comment(source, comment, rules, line)


def _waiver_comments(
    source: Source, pattern: str | None, locator: Locator
) -> Iterator[re.Match[str]]:
    if source.format in ("json", "toml"):
        from lorewright.reading import json_format, toml_format

        format = json_format if source.format == "json" else toml_format
        for token in re.finditer(format.STRING_OR_COMMENT, source.text):
            if comment := _LINE_COMMENT.match(source.text, *token.span()):
                yield comment
    for comment in re.finditer(pattern, source.text) if pattern else ():
        if not locator.layout(source).is_in_scalar(comment.start()):
            yield comment


def _from_comment(
    source: Source, comment: re.Match[str], rules: Collection[str] | None, line: int
) -> Iterator[Waiver | Fault]:
    place = Place(source, span=(comment.start(), comment.start() + len(comment[0].rstrip())))
    words = _ALLOW.fullmatch(comment[1][:1_000])
    if words is None:
        yield Fault(place, "this comment is not a waiver", _FORM, rule="invalid-waiver")
        return
    if not (words[2] or "").strip():
        yield Fault(place, "this waiver gives no reason", _FORM, rule="invalid-waiver")
        return
    for name in re.split(r"\s*,\s*", words[1]):
        if rules is None or name in rules:
            yield Waiver(name, place, file=source.name, line=line)
        else:
            hint = did_you_mean(near(name, rules)) or "`lorewright explain` lists the rules"
            yield Fault(place, f"unknown rule {quote(name)}", hint, rule="invalid-waiver")


def apply(waivers: Iterable[Waiver], diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """The diagnostics that stand. Waivers that did something are marked as used."""
    index: dict[tuple[str, str | None, int | None], list[Waiver]] = {}
    firsts: dict[object, Waiver] = {}
    for waiver in waivers:
        key = waiver.rule, waiver.record or waiver.file, waiver.line
        # Waivers that say the same are tried as one.
        first = firsts.setdefault((key, waiver.record, waiver.file, waiver.path), waiver)
        waiver.covered = first.covered
        if first is waiver:
            index.setdefault(key, []).append(waiver)
    for diagnostic in diagnostics:
        fault = diagnostic.fault
        places = [fault.place, *([fault.related[0].place] if fault.mutual else [])]
        records = [record for place in places for record, _ in _holders(place) if record]
        keys = {place.source.name for place in places}
        keys |= {name for record in records for name in (record.id, record.label) if name}
        lines = {None, diagnostic.location.line, *(at.line for at, _ in diagnostic.related[:1])}
        candidates = (w for k in keys for n in lines for w in index.get((fault.rule, k, n), ()))
        covering = [] if fault.fatal else [each for each in candidates if each.covers(diagnostic)]
        for waiver in covering:
            waiver.covered.append(diagnostic)
        if not covering:
            yield diagnostic
