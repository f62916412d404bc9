"""Lays out what happens, in order, as the steps of a script that reads well."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lorewright.api import Place
from lorewright.packs.dialogue.importing.drafts import Draft
from lorewright.packs.dialogue.importing.logic import Cases

# Deeper bodies move to the end of the script, under an id.
_DEEPEST_KEPT = 8
# The player cannot tell whether these happen as a line is shown, or once it has been read.
_QUIET = ("SetFlag", "ClearFlag", "GrantGold")
_LAST_FIELDS = ("lineId", "extra", "conditions", "effects", "then", "next", "jump")
_RANKS = {"id": -1} | {
    name: rank for rank, name in enumerate((*_LAST_FIELDS, "choices", "branches", "otherwise"), 1)
}


@dataclass(eq=False)
class Label:
    """A point in a script: a step, the same point as another label, or else the end."""

    step: Draft | None = None
    same_as: "Label | None" = None


@dataclass
class Say:
    step: Draft
    words: str


@dataclass
class Do:
    effect: Draft
    tags: Sequence[str] = ()


@dataclass
class Go:
    place: Place
    # Another dialogue's id, a point in this one, or None for the end.
    target: str | Label | None


@dataclass
class Arm:
    """A choice or branch. It is written once for each of its cases."""

    fields: Draft
    cases: Cases
    body: list["Item"]


@dataclass
class Fork:
    place: Place
    kind: Literal["choices", "branches"]
    arms: list[Arm]
    # Whether there may be no arm to take, and whether anything gets past it.
    may_skip: bool = field(init=False)
    goes_on: bool = field(init=False)

    def __post_init__(self) -> None:
        self.may_skip = all(all(arm.cases) for arm in self.arms)
        self.goes_on = self.may_skip or any(goes_on(arm.body) for arm in self.arms)


Item: TypeAlias = Say | Do | Go | Fork | Label


def goes_on(items: Sequence[Item]) -> bool:
    last = items[-1] if items else None
    return last.goes_on if isinstance(last, Fork) else not isinstance(last, Go)


class Slugs:
    """Names made of a text's first words, so that edits elsewhere leave them alone."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def of(self, words: str) -> str:
        start = unicodedata.normalize("NFC", words[:200]).lower()
        kept = re.findall(r"[^\W_]{1,20}", re.sub("['\u2019]", "", start))
        slug = "-".join(kept[:4]) or "step"
        self._uses[slug] += 1
        return slug if self._uses[slug] == 1 else f"{slug}_{self._uses[slug]}"


def lay_out(items: list[Item], place: Place, unread: Container[str]) -> list[Draft]:
    """`unread` names generated flags that nothing tests, which are then not set either."""
    return _Layout(unread).script(items, place)


class _Layout:
    def __init__(self, unread: Container[str]) -> None:
        self._unread = unread
        self._links: list[tuple[Draft, Label]] = []
        self._moved: list[list[Item]] = []
        self._parts: list[Draft] = []
        self._words: dict[int, str] = {}

    def script(self, items: list[Item], place: Place) -> list[Draft]:
        end = Label()
        steps = self._steps(self._kept(items), end, 0)
        # The script must not run on into the bodies that were moved below it.
        if goes_on(items) and (self._moved or not steps):
            if steps and not steps[-1].keys() & {"choices", "branches", "conditions"}:
                if "jump" not in steps[-1]:
                    steps[-1].setdefault("next", None)
            else:
                end.step = Draft(place, next=None)
                steps.append(end.step)
                self._parts.append(end.step)
        for body in self._moved:
            steps += self._steps(body, Label(), 0)
        self._link()
        for part in self._parts:
            for name in sorted(part, key=lambda name: _RANKS.get(name, 0)):
                part[name] = part.pop(name)
        return steps

    def _kept(self, items: list[Item]) -> list[Item]:
        return [
            item
            for item in items
            if not isinstance(item, Do)
            or item.effect["kind"] != "SetFlag"
            or item.effect["id"] not in self._unread
        ]

    def _steps(self, items: list[Item], after: Label, level: int) -> list[Draft]:
        steps: list[Draft] = []
        waiting: list[Label] = []
        # The last step, for as long as more can be folded into it.
        step: Draft | None = None
        for item in items:
            if isinstance(item, Label):
                waiting.append(item)
                step = None
                continue
            if step is None or not self._can_join(step, item):
                step = self._begin(item)
                steps.append(step)
                while waiting:
                    waiting.pop().step = step
            if isinstance(item, Do):
                step.setdefault("effects", []).append(item.effect)
            elif isinstance(item, Go):
                self._point(step, item)
                step = None
            elif isinstance(item, Fork):
                waiting.append(Label())
                self._fork(step, item, waiting[-1], level)
                step = None
        for label in waiting:
            label.same_as = after
        return steps

    def _begin(self, item: Say | Do | Go | Fork) -> Draft:
        if isinstance(item, Say):
            step = item.step
            self._words[id(step)] = item.words
        elif isinstance(item, Do):
            step = Draft(item.effect.place)
            if item.tags:
                step["extra"] = {"tags": list(item.tags)}
        else:
            step = Draft(item.place)
        self._parts.append(step)
        return step

    def _can_join(self, step: Draft, item: Say | Do | Go | Fork) -> bool:
        words = self._words.get(id(step))
        if isinstance(item, Do):
            if words is None:
                return not item.tags and "extra" not in step
            # A line that shows a variable must be shown before the variable changes.
            is_fixed = all(each["kind"] != "Unsupported" for each in step.get("effects", ())[:1])
            return item.effect["kind"] in _QUIET and is_fixed
        return isinstance(item, Go) or (isinstance(item, Fork) and item.kind == "choices")

    def _fork(self, step: Draft, fork: Fork, after: Label, level: int) -> None:
        arms = [each for arm in fork.arms for each in self._arm(arm, fork.kind, after, level)]
        if fork.kind == "branches" and not arms[-1] and len(arms) > 1:
            arms.pop()
        if fork.kind == "choices" or len(arms) > 1 or not self._fold_guard(step, arms[0], fork):
            step.put(fork.kind, arms, fork.place)
        if fork.kind == "choices" and fork.may_skip:
            step.put("otherwise", [], fork.place)

    def _fold_guard(self, step: Draft, arm: Draft, fork: Fork) -> bool:
        """One branch that holds one plain step is written as that step, with conditions."""
        inner = arm.get("then", [arm])
        if len(inner) > 1 or len(arm) < 2 or "conditions" not in arm:
            return False
        for item in fork.arms[0].body:
            if isinstance(item.target if isinstance(item, Go) else item, Fork | Label):
                return False
        step.update(inner[0])
        step.place, step.places = inner[0].place, inner[0].places
        step.put("conditions", arm["conditions"], arm.place)
        if id(inner[0]) in self._words:
            self._words[id(step)] = self._words[id(inner[0])]
        return True

    def _arm(self, arm: Arm, kind: str, after: Label, level: int) -> list[Draft]:
        body, effects = self._kept(arm.body), list(arm.fields.get("effects", ()))
        if kind == "choices":
            lead = next(
                (n for n, i in enumerate(body) if not isinstance(i, Do) or i.tags), len(body)
            )
            effects += [item.effect for item in body[:lead] if isinstance(item, Do)]
            body = body[lead:]
        steps: list[Draft] = []
        go = None
        if len(body) == 1 and isinstance(body[0], Go):
            go = body[0]
        elif level >= _DEEPEST_KEPT and any(isinstance(item, Fork) for item in body):
            go = Go(arm.fields.place, start := Label())
            self._moved.append([start, *body, *[Go(go.place, after)] * goes_on(body)])
        elif steps := self._steps(body, after, level + 1):
            go = Go(arm.fields.place, Label(steps[0]))
        copies: list[Draft] = []
        for case in arm.cases:
            copy = Draft(arm.fields.place, **arm.fields)
            copy.places = dict(arm.fields.places)
            copy |= {name: it for name, it in (("conditions", case), ("effects", effects)) if it}
            if steps and not copies:
                copy["then"] = steps
            elif go:
                self._point(copy, go)
            copies.append(copy)
        self._parts += copies
        return copies

    def _point(self, holder: Draft, go: Go) -> None:
        if isinstance(go.target, str):
            holder.put("jump", go.target, go.place)
            return
        holder.put("next", None, go.place)
        if go.target:
            self._links.append((holder, go.target))

    def _link(self) -> None:
        slugs = Slugs()
        for holder, label in self._links:
            while label.same_as:
                label = label.same_as
            if (step := label.step) is not None:
                if "id" not in step:
                    first_label = step["choices"][0]["label"] if "choices" in step else ""
                    step["id"] = slugs.of(self._words.get(id(step), first_label))
                holder["next"] = step["id"]
