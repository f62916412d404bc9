"""Finds the places whose texts name files."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from lorewright.inferring.hints import is_own_name
from lorewright.inferring.links import Link, Slot, means_nothing
from lorewright.inferring.naming import word_set, words
from lorewright.inferring.slips import Speller
from lorewright.inferring.weighing import BY_NAME, weigh
from lorewright.project.files import escape

_SCHEME = re.compile(r"[a-z]+://|/|\./")
_ASSET_WORDS = word_set(
    "icon image img sprite texture portrait picture art sound sfx music audio model mesh file"
    " filename path font script scene shader thumbnail background"
)
_MOST_TEMPLATES = 3
_VALUES_TRIED = 200
# What stands before a name in a file's path, and what stands after it.
_Template = tuple[str, str]


class AssetLinker:
    def __init__(self, names: Sequence[str], data: Collection[str], texts: Iterable[str]) -> None:
        self._files = {name for name in names if not set(name) & set("{}")}
        self._data = data
        # By the last part of a value: the paths that it could end, and what then follows.
        self._ends: dict[str, list[tuple[str, str]]] = {}
        for name in sorted(self._files):
            stem, ending = posixpath.splitext(name)
            folder, base = posixpath.split(name)
            splits = [(name, ""), *([(stem, ending)] if name not in data and ending else [])]
            # A folder such as `axe.rsi` is one asset, and any file that all have stands for it.
            splits += [(folder, f"/{base}")] if "." in posixpath.basename(folder) else []
            for path, after in splits:
                self._ends.setdefault(posixpath.basename(path), []).append((path, after))
        self._partly_elsewhere = self._endings_often_missing(texts)

    def _endings_often_missing(self, texts: Iterable[str]) -> set[str]:
        """Where many `.png` are missing, they are kept elsewhere, and one more shows nothing."""
        named: Counter[str] = Counter()
        missing: Counter[str] = Counter()
        for text in texts:
            if "." in text[-6:] and len(text) < 200:
                named[_ending(text)] += 1
                missing[_ending(text)] += posixpath.basename(text) not in self._ends
        return {ending for ending, count in missing.items() if count > 4 + 0.4 * named[ending]}

    def link(self, slot: Slot) -> Link | None:
        schemes = Counter(found[0] for word in slot.words if (found := _SCHEME.match(word)))
        prefix = max(schemes, key=schemes.__getitem__, default="")
        values: Counter[str] = Counter()
        for word, count in slot.words.items():
            values[word.removeprefix(prefix)] += count
        templates, named = self._cover([each for each in values if not means_nothing(each)])
        if not templates:
            return None
        hits = {word: count for word, count in values.items() if word in named}
        misses = {word: count for word, count in values.items() if word not in named}
        speller = Speller(self._names(templates) if misses else ())
        said = {*words(slot.name), *words(slot.shapes[0].outer_name)}
        is_hinted = bool(said & _ASSET_WORDS) or all("." in word for word in hits)
        if not is_hinted and len(hits) < 3:
            return None
        verdict = weigh(hits, misses, speller.meant, BY_NAME if is_hinted else 0)
        if verdict is None:
            return None
        if not is_hinted and is_own_name(slot):
            # A record with no picture of its name may be meant to have none.
            verdict.is_sure &= not misses
        if self._partly_elsewhere.intersection(map(_ending, misses)):
            verdict.is_sure = False
        written = {word.removeprefix(prefix): word for word in slot.words}
        verdict.accepted = [written[word] for word in verdict.accepted]
        assets = [f"{_escaped(before)}{{}}{escape(after)}" for before, after in templates]
        return Link(slot, verdict, assets=assets, options={"prefix": prefix} if prefix else {})

    def _templates(self, value: str) -> Iterator[_Template]:
        value = posixpath.normpath(value.replace("\\", "/"))
        for path, after in self._ends.get(posixpath.basename(value), ()):
            if path == value or path.endswith(f"/{value}"):
                yield path.removesuffix(value), after

    def _cover(self, values: list[str]) -> tuple[list[_Template], set[str]]:
        if not any(any(self._templates(each)) for each in values[:_VALUES_TRIED]):
            return [], set()
        by_template: dict[_Template, set[str]] = {}
        for value in values:
            for template in self._templates(value):
                by_template.setdefault(template, set()).add(value)
        chosen: list[_Template] = []
        named: set[str] = set()
        rest = by_template
        while rest:
            best = max(rest, key=lambda each: (len(rest[each]), "meta" in each[1], -len(each[0])))
            if len(chosen) == _MOST_TEMPLATES:
                return self._anywhere(by_template) or (chosen, named)
            chosen.append(best)
            named |= rest[best]
            rest = {each: left for each, found in rest.items() if (left := found - named)}
        return chosen, named

    def _anywhere(
        self, by_template: dict[_Template, set[str]]
    ) -> tuple[list[_Template], set[str]] | None:
        """Files in many folders, as long as no name is in two of them."""
        found = Counter(value for values in by_template.values() for value in values)
        endings = {after for _, after in by_template}
        if max(found.values()) > 1 or len(endings) > _MOST_TEMPLATES:
            return None
        top = posixpath.commonpath([before for before, _ in by_template])
        return [(posixpath.join(top, "**/"), after) for after in sorted(endings)], set(found)

    def _names(self, templates: list[_Template]) -> Iterator[str]:
        for before, after in templates:
            top = before.removesuffix("**/")
            for name in self._files:
                if name.startswith(top) and name.endswith(after):
                    name = name.removeprefix(top).removesuffix(after)
                    yield name if top == before else posixpath.basename(name)


def _ending(text: str) -> str:
    return posixpath.splitext(text)[1].lower()


def _escaped(before: str) -> str:
    top = before.removesuffix("**/")
    return escape(top) + before.removeprefix(top)
