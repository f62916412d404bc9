"""`kindFrom`: which kinds the mixed records of one entry belong to.

The kinds must be known before any reference to them is declared, so the entry's files are read
while the project loads. They are kept, and not read again.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from lorewright import limits
from lorewright.project.files import KIND_NAME
from lorewright.project.settings import Setting
from lorewright.reading.source import Source
from lorewright.values import Value, as_id, walk
from lorewright.wording import quote

# A tag that is this many times rarer than one spelt nearly like it is taken for a slip.
_RARER = 10
_FEW = 2
_LONG_NAME = 10


@dataclass(eq=False)
class Sorting:
    setting: Setting
    sources: dict[str, Source] = field(default_factory=dict)
    # For each tag that the records have, its kind; or, if it is a slip, the tag that was meant.
    kinds: dict[str, str] = field(default_factory=dict)
    meant: dict[str, str] = field(default_factory=dict)

    @property
    def tag_field(self) -> str:
        value = self.setting.value
        return str(value["field"] if isinstance(value, dict) else value)

    @property
    def is_closed(self) -> bool:
        return isinstance(self.setting.value, dict) and bool(self.setting.value.get("closed"))

    @property
    def kind_names(self) -> list[str]:
        return list(dict.fromkeys(self.kinds.values()))

    def tag_of(self, value: Value) -> str | None:
        return as_id(value.get(self.tag_field)) if type(value) is dict else None

    def sort(self, tags: Counter[str], declared: Mapping[str, str], named: Collection[str]) -> None:
        """`declared` gives the kind of each tag that has an entry. Settings use the `named`."""
        if len(tags) > limits.SORTED_KINDS:
            message = f"{quote(self.tag_field)} has more than {limits.SORTED_KINDS:,} values"
            raise self.setting.error(message, "name the field that says what sort a record is")
        taken = {kind.casefold(): kind for kind in declared.values()}
        for tag in sorted(tags, key=lambda tag: (tag not in named, -tags[tag], tag)):
            if tag in declared:
                self.kinds[tag] = declared[tag]
            elif meant := taken.get(tag.casefold()) or self._slip_for(tag, tags, declared, named):
                self.meant[tag] = meant
            elif KIND_NAME.fullmatch(tag) and not self.is_closed:
                self.kinds[tag] = taken[tag.casefold()] = tag
        self.kinds = dict(sorted(self.kinds.items()))
        # A kind that only a broken file has must not make the project file seem wrong as well.
        for tag in () if self.is_closed else self._tags_in_broken_files():
            if tag in named and tag not in self.meant and tag.casefold() not in taken:
                self.kinds[tag] = taken[tag.casefold()] = tag

    def _slip_for(
        self, tag: str, tags: Counter[str], declared: Collection[str], named: Collection[str]
    ) -> str | None:
        from rapidfuzz.distance import OSA

        for other in () if tag in named else (*declared, *self.kinds):
            slips = OSA.distance(tag.casefold(), other.casefold(), score_cutoff=2)
            is_near = slips <= (len(other) > 2) + (len(other) >= _LONG_NAME)
            is_vouched_for = other in declared or other in named
            is_known = tags[other] > tags[tag] or (is_vouched_for and tags[other] in (0, tags[tag]))
            is_rare = tags[tag] <= _FEW or tags[tag] * _RARER <= tags[other]
            # `tier1` and `tier2` are a series.
            is_numbered = tag.rstrip("0123456789") == other.rstrip("0123456789")
            if is_near and is_known and is_rare and not is_numbered:
                return other
        return None

    def _tags_in_broken_files(self) -> Iterable[str]:
        for source in self.sources.values():
            if source.tables and any(table.faults for table in source.tables):
                yield from KIND_NAME.findall(source.text)
            elif not source.readable:
                opener = re.escape(self.tag_field) + r"""["']?\s*[:=]\s*["']?"""
                yield from re.findall(rf"{opener}({KIND_NAME.pattern})", source.text)


def kinds_named(settings: Setting) -> set[str]:
    """The words with which the project file's references and rules may name a kind."""
    parts = [kind.value.get("refs") for _, kind in settings.fields("kinds")]
    parts.append(settings.value.get("rules"))
    marks = (value for path, value in walk(settings.value) if path[-1:] == ("x-ref",))
    return {value for _, value in walk([*parts, *marks]) if isinstance(value, str)}
