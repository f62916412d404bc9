"""The ids of lines, and of the flags behind `once`. Every copy of a line gets the same ones."""

from collections.abc import Sequence

from lorewright.api import Fault, Names, Related, did_you_mean, quote
from lorewright.packs.dialogue.importing.yarn.layout import Slugs
from lorewright.packs.dialogue.importing.yarn.scenes import Scene
from lorewright.packs.dialogue.importing.yarn.syntax import Block, Guard, Line, Statement, Word
from lorewright.packs.dialogue.line_ids import Fingerprints, line_id

_OWN, _SHADOW = "line:", "shadow:"


class LineIds:
    def __init__(self, scenes: Sequence[Scene], faults: list[Fault]) -> None:
        self._faults = faults
        # The tag that each line's id comes from, and the id.
        self._tagged: dict[Line, tuple[Word, str]] = {}
        self._made_up: dict[Line, str] = {}
        self._firsts: dict[str, Word] = {}
        for scene in scenes:
            fingerprints = Fingerprints()
            for line in _lines(scene):
                self._made_up[line] = line_id(scene.id, fingerprints.of("copied", line.text))
                if tag := _tag(line, _OWN):
                    self._claim(line, tag)
        known = Names(name.removeprefix(_OWN) for name in self._firsts)
        for line in self._made_up:
            if (tag := _tag(line, _SHADOW)) and line not in self._tagged:
                self._shadow(line, tag, known)

    def of(self, line: Line, is_copied: bool) -> Word | None:
        """A line that is written out only once needs no id but its tag."""
        if line in self._tagged:
            tag, name = self._tagged[line]
            return Word(name, tag.place)
        return Word(self._made_up[line], line.place) if is_copied else None

    def other_tags(self, line: Line) -> list[str]:
        used = self._tagged[line][0] if line in self._tagged else None
        return [tag.text for tag in line.tags if tag is not used]

    def _claim(self, line: Line, tag: Word) -> None:
        if (first := self._firsts.setdefault(tag.text, tag)) is tag:
            self._tagged[line] = tag, tag.text
            return
        message = f"the line id {quote(tag.text)} is used for two lines"
        hint = f"change one or, to repeat a line, write {quote('#shadow' + tag.text[4:])}"
        related = [Related(first.place, "first used here")]
        self._faults.append(Fault(tag.place, message, hint, related, rule="duplicate-line-id"))

    def _shadow(self, line: Line, tag: Word, known: Names) -> None:
        name = tag.text.removeprefix(_SHADOW)
        if _OWN + name in self._firsts:
            self._tagged[line] = tag, _OWN + name
            return
        message = f"no line has the tag {quote(f'#{_OWN}{name}')}"
        hint = did_you_mean(known.near(name)) or "put it on the line that this one repeats"
        self._faults.append(Fault(tag.place, message, hint, rule="unknown-reference"))


def once_flags(scene: Scene) -> dict[Guard, str]:
    guarded: list[tuple[Guard | None, Sequence[Statement]]] = []
    for node in scene.nodes:
        guarded += [(guard, node.body) for guard in node.when]
        for each in node.statements:
            if isinstance(each, Line):
                guarded.append((each.guard, [each]))
            elif isinstance(each, Block):
                guarded.append((each.clauses[0].guard, each.clauses[0].body))
    slugs = Slugs()
    return {
        guard: f"once:{scene.id}:{slugs.of(first_words(body))}"
        for guard, body in guarded
        if guard and guard.once
    }


def first_words(body: Sequence[Statement]) -> str:
    return next((each.text for each in body if isinstance(each, Line)), "")


def _lines(scene: Scene) -> list[Line]:
    return [each for node in scene.nodes for each in node.statements if isinstance(each, Line)]


def _tag(line: Line, prefix: str) -> Word | None:
    return next((tag for tag in line.tags if tag.text.startswith(prefix)), None)
