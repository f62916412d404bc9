"""Puts one story together as one dialogue."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from lorewright.api import Value, listing, quote
from lorewright.packs.dialogue.importing.drafts import Draft, Reading, StoryMap, unsupported
from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.conditions import Conditions
from lorewright.packs.dialogue.importing.twee.copies import LineCopies, drafts_in, ids_named, relays
from lorewright.packs.dialogue.importing.twee.flow import Flow
from lorewright.packs.dialogue.importing.twee.openings import openings
from lorewright.packs.dialogue.importing.twee.parsing import parse
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.steps import PassageSteps
from lorewright.packs.dialogue.importing.twee.story import Role, Story
from lorewright.packs.dialogue.importing.twee.syntax import (
    Assign,
    Node,
    Unknown,
    is_blank,
    reaches,
    targets,
    walk,
)
from lorewright.packs.dialogue.importing.twee.variables import Variables

_CHOICE_ORDER = ("label", "lineId", "conditions", "effects", "then", "next")
_STEP_ORDER = (
    *("id", "conditions", "text", "lineId", "effects", "then", "next"),
    *("branches", "choices", "otherwise", "extra"),
)


class StoryDialogue:
    def __init__(
        self, story: Story, name: str, prefix: str, story_map: StoryMap, reading: Reading
    ) -> None:
        self._story = story
        self._name = name
        self._map = story_map
        self._notes = reading.notes
        parsed = {passage: parse(passage, story, reading.faults) for passage in story.told}
        flow = Flow(story, {p.name: parsed[p] for p in story.by_name.values() if p in parsed})
        self._trees: dict[Passage, list[Node]] = {}
        self._copied: dict[Passage, set[str]] = {}
        for passage, nodes in parsed.items():
            self._trees[passage], self._copied[passage] = flow.of(passage.name, nodes)
        self._scripts = [
            Unknown(
                passage.place, "scripts are not run", code.of_script(passage.body, story.by_name)
            )
            for passage in story.passages
            if story.roles[passage] is Role.SCRIPT and passage.body
        ]
        self.variables = Variables(story, self._trees, self._scripts, story_map, prefix)
        self._conditions = Conditions(story, self.variables, story_map.functions)
        self._copies = LineCopies(story)
        self._steps: dict[Passage, list[Draft]] = {}
        self._unsupported: list[Draft] = []
        self._by_id = {name: passage for passage, name in story.ids.items()}
        # The passages whose content is in the dialogue as a copy.
        self._kept: set[str] = set()

    def write(self) -> Draft:
        story = self._story
        self._set_aside_what_runs_unlinked()
        entries = [name for name in self._map.entries or () if self._is_told(name)]
        self._write_passages([story.start, *entries])
        script = [step for passage in story.told for step in self._steps.get(passage, ())]
        script = script or [Draft(story.place, next=None)]
        dialogue = Draft(story.place, id=self._name)
        if story.title:
            dialogue["title"] = story.title
        dialogue["origin"] = {"format": "twee", "file": story.place.source.name}
        self._add_openings(dialogue, entries)
        self._add_flags(dialogue)
        script += relays([*script, *self._unsupported], story)
        self._copies.share_ids(self._name)
        for part in drafts_in(script):
            _put_in_order(part)
        if self._unsupported:
            dialogue["unsupported"] = self._unsupported
        dialogue["script"] = script
        if extra := self._extra():
            dialogue["extra"] = extra
        return dialogue

    def _is_told(self, name: str) -> bool:
        return self._story.by_name.get(name) in self._trees

    def _set_aside_what_runs_unlinked(self) -> None:
        conditions, story = self._conditions, self._story
        for script in self._scripts:
            effect = conditions.unsupported_effect(script.place, script.reason, script.reach)
            self._unsupported.append(effect)
        for passage, tree in self._trees.items():
            role = story.roles[passage]
            if role is Role.INIT:
                tree[:] = self._without_first_values(tree)
            if role is not Role.SCENE and any(not is_blank(node) for node in tree):
                reason = "the story format runs this passage without a link"
                self._unsupported.append(
                    unsupported(passage.place, reason, links=[story.ids[passage]])
                )
            elif role is not Role.SCENE:
                tree.clear()
        # A link that is kept in a variable may be shown in any passage.
        scenes = (tree for p, tree in self._trees.items() if story.roles[p] is Role.SCENE)
        stored = (n for tree in scenes for n in walk(tree) if isinstance(n, Assign))
        leading = dict.fromkeys(node for node in stored if node.reach.navigates)
        self._unsupported += map(conditions.effect, leading)

    def _without_first_values(self, tree: list[Node]) -> Iterator[Node]:
        for node in list(tree):
            if not isinstance(node, Assign):
                yield node
            elif not (isinstance(node.value, bool) and self.variables.is_flag(node.variable)):
                effect = self._conditions.effect(node)
                if effect["kind"] != "Unsupported" or self.variables.is_gold(node.variable):
                    effect = unsupported(
                        node.place, "the game says how much gold there is at first"
                    )
                self._unsupported.append(effect)

    def _write_passages(self, starts: Sequence[str]) -> None:
        """A passage that is only included, or only gives first values, needs no step of its own."""
        story = self._story
        scenes = [passage for passage in story.told if story.roles[passage] is Role.SCENE]
        included = {name for names in self._copied.values() for name in names}
        nodes = [*self._scripts, *(node for tree in self._trees.values() for node in walk(tree))]
        if any(reach.leads == "anywhere" for node in nodes for reach in reaches(node)):
            included.clear()
        self._write_from(
            [each for each in scenes if each.name not in included or self._is_replaced(each)]
            + [story.by_name[name] for name in starts if self._is_told(name)]
            + self._passages_named(self._unsupported)
        )
        for passage in story.told:
            if story.roles[passage] is not Role.SCENE:
                self._kept |= self._copied[passage]
        # These are included only by one another.
        for passage in scenes:
            if passage.name not in self._kept:
                self._write_from([passage])

    def _write_from(self, pending: list[Passage]) -> None:
        while pending:
            if (passage := pending.pop()) not in self._steps:
                writer = PassageSteps(self._story, passage, self._conditions, self._copies)
                steps = writer.write(self._trees[passage], self._has_side_exit)
                if extra := self._extra_of(passage):
                    steps[0]["extra"] = extra
                self._steps[passage] = steps
                self._kept |= self._copied[passage]
                pending += self._passages_named(steps)

    def _passages_named(self, parts: Sequence[Draft]) -> list[Passage]:
        return [self._by_id[name] for name in _ids_named(parts) if name in self._by_id]

    @cached_property
    def _has_side_exit(self) -> bool:
        """Whether a side bar, a footer or a script may lead on from any passage."""
        nodes: list[Node] = list(self._scripts)
        for passage, tree in self._trees.items():
            is_scene = self._story.roles[passage] is Role.SCENE
            nodes += (node for node in walk(tree) if not is_scene or isinstance(node, Assign))
        return any(targets(node) or any(r.navigates for r in reaches(node)) for node in nodes)

    def _is_replaced(self, passage: Passage) -> bool:
        return self._story.by_name.get(passage.name) is not passage

    def _add_openings(self, dialogue: Draft, entries: list[str]) -> None:
        story, ids = self._story, self._story.ids
        names = sorted(dict.fromkeys(entries), key=lambda name: name != story.start)
        opened = [story.id_of(name) or name for name in names or filter(None, [story.start])]
        if not entries and not self._is_told(story.start):
            links = {ids[p]: _ids_named(self._steps[p]) for p in story.told if p in self._steps}
            opened += openings(links, _ids_named(self._unsupported))
            if not story.start and opened:
                self._notes.append(
                    f"{quote(self._name)} has no start passage, so it opens at whatever nothing"
                    f" links to: {listing(opened)}."
                )
        # A duplicate is reported as one, and not as unreachable too.
        opened += [
            ids[p] for p in story.told if self._is_replaced(p) and story.roles[p] is Role.SCENE
        ]
        opened = list(dict.fromkeys(opened))
        first = self._by_id[opened[0]].name if opened and opened[0] in self._by_id else ""
        if first and first in self._map.triggers:
            place = self._map.at("triggers", first) if self._map.at else story.place
            dialogue["trigger"] = Draft(place, **self._map.triggers[first])
        if story.start:
            dialogue["once"] = True
        if opened:
            dialogue.put("start", opened[0], story.start_place())
        if opened[1:]:
            dialogue["entries"] = opened[1:]

    def _add_flags(self, dialogue: Draft) -> None:
        variables, story = self.variables, self._story
        for name, flag in self._conditions.visits.items():
            if steps := self._steps.get(passage := story.by_name[name]):
                visit = Draft(passage.place, kind="SetFlag", id=flag)
                steps[0]["effects"] = [visit, *steps[0].get("effects", ())]
        by_game = {
            "setByGame": {f"${name}" for name in self._map.set_by_game},
            "readByGame": {f"${name}" for name in self._map.read_by_game}
            | (self._conditions.read_by_game & variables.assigned),
        }
        for field, names in by_game.items():
            if flags := sorted(
                variables.flag(v) for v in names & variables.known if variables.is_flag(v)
            ):
                dialogue[field] = flags
        self._notes += [
            f"{quote(name)} starts true, and a flag starts unset. So it is the flag"
            f" {quote(variables.flag(name))}, which is set when the variable is false."
            for name in variables.first_values
            if variables.is_inverted(name)
        ]

    def _extra_of(self, passage: Passage) -> dict[str, Value]:
        extra: dict[str, Value] = {"tags": passage.tags} if passage.tags else {}
        if self._story.ids.get(passage, passage.name) != passage.name:
            extra["name"] = passage.name
        return extra | {
            name: value for name, value in passage.metadata.items() if name not in extra
        }

    def _extra(self) -> dict[str, Value]:
        """What the story holds that is no step."""
        story = self._story
        others = []
        for passage in story.passages:
            is_used = passage.name in ("StoryData", "StoryTitle") and not self._is_replaced(passage)
            if passage not in self._steps and not is_used:
                others.append({"name": passage.name} | self._extra_of(passage))
                if passage not in self._trees and passage.body:
                    others[-1]["text"] = passage.tidy_body()
        preambles = [file.preamble for file in story.files if file.preamble]
        extra = {"storyData": story.data, "passages": others, "preambles": preambles}
        return {name: value for name, value in extra.items() if value}


def _ids_named(parts: Sequence[Draft]) -> list[str]:
    return [name for part in drafts_in(parts) for _, name in ids_named(part)]


def _put_in_order(part: Draft) -> None:
    if "kind" not in part:
        for name in _CHOICE_ORDER if "label" in part else _STEP_ORDER:
            if name in part:
                part[name] = part.pop(name)
