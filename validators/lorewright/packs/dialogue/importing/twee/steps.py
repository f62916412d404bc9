"""Writes one passage as steps of a script: its text, then one list of choices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewright.api import Place
from lorewright.packs.dialogue.importing import logic
from lorewright.packs.dialogue.importing.drafts import Draft, unsupported
from lorewright.packs.dialogue.importing.twee.conditions import Conditions
from lorewright.packs.dialogue.importing.twee.copies import LineCopies
from lorewright.packs.dialogue.importing.twee.jumps import set_aside
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.story import Role, Story
from lorewright.packs.dialogue.importing.twee.syntax import (
    Arm,
    Assign,
    Check,
    Goto,
    If,
    Link,
    Node,
    Text,
    Unknown,
    has_words,
    leaves,
    merged,
    reaches,
    walk,
)

_LONGEST_GUARD = 12


@dataclass(frozen=True)
class _Setting:
    """What surrounds a node."""

    guard: tuple[logic.Test, ...] = ()
    # The player is taken elsewhere before any link here can be clicked.
    is_fleeting: bool = False
    # The unsupported macro that runs this when it sees fit.
    within: Unknown | None = None


@dataclass
class _Block:
    steps: list[Draft] = field(default_factory=list)
    # What the step that is still open holds.
    pieces: list[Text] = field(default_factory=list)
    effects: list[Draft] = field(default_factory=list)
    first: Text | None = None


class PassageSteps:
    def __init__(
        self, story: Story, passage: Passage, conditions: Conditions, copies: LineCopies
    ) -> None:
        self._story = story
        self._passage = passage
        self._conditions = conditions
        self._copies = copies
        self._choices: list[Draft] = []
        self._resets: list[Draft] = []
        self._marked_up: set[str] = set()
        # The tests whose variables change before the choices are shown.
        self._stale: set[If] = set()
        self._is_unsure = False

    def write(self, tree: list[Node], can_leave_anyway: bool) -> list[Draft]:
        """The first step has the passage's id, and the last leads on or ends."""
        place, block = self._passage.place, _Block()
        self._find_stale(tree, set())
        self._add_all(tree, block, _Setting())
        if self._choices:
            last = self._close(block, self._choices[0].place)
            last["choices"] = self._choices
            is_doubtful = can_leave_anyway or self._is_unsure or _may_end(tree)
            if is_doubtful and not _offers_a_way(tree):
                last["otherwise"] = None
        elif not leaves(tree):
            self._close(block, place)["next"] = None
        if "conditions" in block.steps[0]:
            block.steps.insert(0, Draft(place))
        head = block.steps[0].put("id", self._story.ids[self._passage], place)
        if self._resets:
            head["effects"] = self._resets + head.get("effects", [])
        return block.steps

    def _find_stale(self, nodes: Sequence[Node], written: set[str]) -> None:
        for node in reversed(nodes):
            if isinstance(node, If):
                for arm in reversed(node.arms):
                    self._find_stale(arm.body, written)
            elif isinstance(node, Unknown):
                self._find_stale(node.body, written)
            for reach in reaches(node):
                written |= reach.writes
            if isinstance(node, If) and any(reach.reads & written for reach in reaches(node)):
                self._stale.add(node)

    def _add_all(self, nodes: Sequence[Node], block: _Block, setting: _Setting) -> None:
        if not setting.within and leaves(nodes):
            setting = replace(setting, is_fleeting=True)
        for node in nodes:
            if isinstance(node, Text):
                self._add_text(node, block)
            elif isinstance(node, Link):
                self._add_link(node, block, setting)
            elif isinstance(node, Goto):
                self._add_goto(node, block, setting)
            elif isinstance(node, Assign):
                self._add_assignment(node, block)
            elif isinstance(node, If):
                self._add_if(node, block, setting)
            elif isinstance(node, Unknown):
                self._add_unknown(node, block, setting)

    def _add_text(self, text: Text, block: _Block) -> None:
        if text.text.strip():
            # An included passage keeps its own lines, so that its copies can share their ids.
            if block.first and block.first.owner != text.owner:
                self._close(block, text.place)
            block.first = block.first or text
        block.pieces.append(text)
        if text.kind == "markup" and text.owner not in self._marked_up:
            self._marked_up.add(text.owner)
            reason = "this passage's HTML and styling are left in its text as they are"
            block.effects.append(unsupported(text.place, reason))

    def _add_link(self, link: Link, block: _Block, setting: _Setting) -> None:
        if link.in_text:
            self._add_text(link.label, block)
        if setting.is_fleeting:
            reason = "the player is taken to another passage before it can be clicked"
            self._add_effect(set_aside([link], reason), block)
            return
        for case in self._conditions.cases(setting.guard, link.place):
            choice = Draft(link.place).put("label", link.label.text, link.label.place)
            self._copies.add(choice, link.label)
            if case:
                choice["conditions"] = case
                self._is_unsure |= any(each["kind"] == "Unsupported" for each in case)
            inner = _Block()
            self._add_all(link.body, inner, _Setting())
            self._lead_on(choice, inner.steps, ("effects", "next"))
            self._choices.append(choice)

    def _add_goto(self, goto: Goto, block: _Block, setting: _Setting) -> None:
        if setting.within:
            # It runs after the passage is shown, if at all, as a link would.
            label = setting.within.label or Text(goto.place, "Continue", self._passage.name)
            self._add_link(Link(goto.place, label, [goto], in_text=False), block, setting)
            return
        name, reach = goto.target.name, goto.target.reach
        step_id = self._story.id_of(name) if name else None
        if step_id is None:
            reason = "its target is worked out in play"
            if reach.leads == "back":
                reason = "it leads back to where the player has been"
            elif name or not reach.navigates:
                reason = "its target is a script or data" if name else "it has no target"
            block.effects.append(self._conditions.unsupported_effect(goto.place, reason, reach))
        self._close(block, goto.place).put("next", step_id, goto.target.place)

    def _add_assignment(self, node: Assign, block: _Block) -> None:
        if isinstance(node.value, Check) and self._conditions.variables.is_flag(node.variable):
            arms = [
                Arm(node.value, [replace(node, value=True)]),
                Arm(None, [replace(node, value=False)]),
            ]
            self._add_if(If(node.place, arms), block, _Setting())
        else:
            block.effects.append(self._conditions.effect(node))

    def _add_effect(self, node: Unknown, block: _Block) -> None:
        effect = self._conditions.unsupported_effect(
            node.place, node.reason, node.reach, node.targets
        )
        block.effects.append(effect)

    def _add_unknown(self, node: Unknown, block: _Block, setting: _Setting) -> None:
        self._is_unsure |= node.is_strange or node.reach.navigates or bool(node.targets)
        has_content = any(not isinstance(n, Text | If) or _is_shown(n) for n in walk(node.body))
        if node.reach.navigates or not has_content:
            self._add_effect(node, block)
        if has_content:
            check = Check(node.place, None, node.reach, node.reason)
            label = node.label or (setting.within.label if setting.within else None)
            inner = replace(setting, within=replace(node, label=label))
            self._add_if(If(node.place, [Arm(check, node.body)]), block, inner)

    def _add_if(self, node: If, block: _Block, setting: _Setting) -> None:
        is_stale, reason = node in self._stale, ""
        if is_stale and setting.within:
            reason = "its variables may have changed by the time that it is made"
        checks = [check for arm in node.arms for check in arm.checks]
        # Choices are tested last of all. Where that would give another answer, a flag remembers it.
        must_remember = (is_stale and not reason) or any(check.varies for check in checks)
        must_remember |= len(setting.guard) + len(checks) > _LONGEST_GUARD
        must_remember |= self._is_retested_in_a_copy(node)
        is_scene = self._story.roles[self._passage] is Role.SCENE
        here = self._passage.name if is_scene else ""
        earlier: list[logic.Test] = []
        branches: list[tuple[Place, list[logic.Test], list[Draft]]] = []
        choices_before = len(self._choices)
        for arm in node.arms:
            tests: list[logic.Test] = [
                logic.Not(self._conditions.test(check, here, reason)) for check in arm.unless
            ]
            tests += [self._conditions.test(arm.check, here, reason)] if arm.check else []
            place, inner = arm.check.place if arm.check else node.place, _Block()
            memory = Draft(place, kind="FlagSet")
            guard = (memory,) if must_remember else (*setting.guard, *earlier, *tests)
            already = len(self._choices)
            self._add_all(arm.body, inner, replace(setting, guard=guard))
            self._close_if_any(inner, place)
            added = (each for c in self._choices[already:] for each in c.get("conditions", ()))
            if must_remember and any(each is memory for each in added):
                self._remember(memory, inner.steps)
            branches.append((place, tests, inner.steps))
            earlier.append(logic.Not(logic.All(tuple(tests))))
        while branches and not branches[-1][2]:
            branches.pop()
        if branches:
            self._add_branches(node.place, branches, block)
        elif len(self._choices) == choices_before:
            for check in (each for each in checks if each.reach.writes):
                self._add_effect(Unknown(check.place, "this test changes a variable"), block)

    def _is_retested_in_a_copy(self, node: If) -> bool:
        """An included passage may test the opposite of its host, which is no contradiction."""
        _, *within = walk([node], into_links=False)
        read = merged(reaches(node)).reads
        is_copy = any(isinstance(n, Link) and n.label.owner != self._passage.name for n in within)
        return is_copy and any(read & merged(reaches(n)).reads for n in within if isinstance(n, If))

    def _remember(self, condition: Draft, steps: list[Draft]) -> None:
        prefix, name = self._conditions.variables.prefix, self._story.ids[self._passage]
        flag = f"{prefix}shown:{name}:{len(self._resets) + 1}"
        place, condition["id"] = condition.place, flag
        self._resets.append(Draft(place, kind="ClearFlag", id=flag))
        if not steps or "conditions" in steps[0]:
            steps.insert(0, Draft(place))
        steps[0]["effects"] = [Draft(place, kind="SetFlag", id=flag), *steps[0].get("effects", ())]

    def _add_branches(
        self, place: Place, arms: list[tuple[Place, list[logic.Test], list[Draft]]], block: _Block
    ) -> None:
        branches: list[Draft] = []
        for at, tests, steps in arms:
            cases = self._conditions.cases(tests, at)
            self._is_unsure |= bool(self._resets) and any(
                each["kind"] == "Unsupported" for case in cases for each in case
            )
            is_one_step = len(steps) == 1 and not steps[0].keys() & {"branches", "conditions"}
            if len(arms) == len(cases) == 1 and is_one_step and cases[0]:
                self._close_if_any(block, place)
                steps[0]["conditions"] = cases[0]
                block.steps += steps
                return
            for case in cases:
                branches.append(Draft(at, conditions=case) if case else Draft(at))
            first, *others = branches[-len(cases) :]
            if others and steps:
                # The cases of an `or` share one body.
                steps[0]["id"] = self._story.fresh_id(self._story.ids[self._passage])
                for other in others:
                    other["next"] = steps[0]["id"]
            self._lead_on(first, steps, ("next",))
        self._close(block, place)["branches"] = branches

    def _lead_on(self, arm: Draft, steps: list[Draft], own_fields: tuple[str, ...]) -> None:
        if len(steps) == 1 and steps[0].keys() <= set(own_fields):
            arm.update(steps[0])
            arm.places |= steps[0].places
        elif steps:
            arm["then"] = steps

    def _close_if_any(self, block: _Block, place: Place) -> None:
        if block.first or block.effects:
            self._close(block, place)

    def _close(self, block: _Block, place: Place) -> Draft:
        step = Draft(block.effects[0].place if block.effects else place)
        if first := block.first:
            last = next(piece for piece in reversed(block.pieces) if piece.text.strip())
            step.place = _through(first.place, last.place)
            step["text"] = _tidy("".join(piece.text for piece in block.pieces))
            self._copies.add(step, first)
        if block.effects:
            step["effects"] = block.effects
        block.steps.append(step)
        block.pieces, block.effects, block.first = [], [], None
        return step


def _through(first: Place, last: Place) -> Place:
    if first.span and last.span and first.source is last.source:
        return replace(first, span=(first.span[0], max(first.span[1], last.span[1])))
    return first


def _tidy(text: str) -> str:
    lines = (re.sub(r"[ \t]+", " ", line).strip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _is_shown(node: Node) -> bool:
    return isinstance(node, Text) and bool(node.text.strip())


def _offers_a_way(nodes: Sequence[Node]) -> bool:
    return any(
        isinstance(node, Link | Goto)
        or (
            isinstance(node, If)
            and not node.arms[-1].checks
            and all(_offers_a_way(arm.body) for arm in node.arms)
        )
        for node in nodes
    )


def _may_end(nodes: Sequence[Node]) -> bool:
    """Whether some text is written for a case that has no link."""
    arms = (arm.body for node in nodes if isinstance(node, If) for arm in node.arms)
    return any(
        not _offers_a_way(body) and (any(map(has_words, body)) or _may_end(body)) for body in arms
    )
