"""What the rules share: every condition and effect, how flags are used, and the search."""

from __future__ import annotations

import json
import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from lorewright.api import Content, Place, Record, Value, ValuePath, Witnessed, make_witness, near
from lorewright.packs.dialogue.cut_off import cut_off
from lorewright.packs.dialogue.kinds import KINDS
from lorewright.packs.dialogue.line_ids import MADE_UP
from lorewright.packs.dialogue.parts import holders, is_imported, node_place

if TYPE_CHECKING:
    from lorewright.packs.dialogue.search.asking import Shown
    from lorewright.packs.dialogue.search.graph import Edge
    from lorewright.packs.dialogue.search.inquiry import Inquiry

NPC = "npc:"


class Use(NamedTuple):
    dialogue: Record
    path: ValuePath
    value: Value

    @property
    def place(self) -> Place:
        return self.dialogue.at(*self.path, "id")


def flag_of(part: Value) -> str | None:
    if part["kind"] in ("NpcJoined", "JoinNpc"):
        return NPC + str(part["id"])
    return part["id"] if "Flag" in part["kind"] else None


class Survey:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.dialogues = {str(each.id): each for each in content.records("dialogue")}
        self.holders = [(each, *part) for each in self.dialogues.values() for part in holders(each)]
        self.conditions = self._listed("conditions")
        self.effects = self._listed("effects") + self._listed("unsupported")
        self.cut_off = {d: groups for d in self.dialogues.values() if (groups := cut_off(d))}
        self.reads = _by_flag(self.conditions)
        self.sets = _by_flag([each for each in self.effects if each.value["kind"] != "ClearFlag"])
        self.clears = _by_flag([each for each in self.effects if each.value["kind"] == "ClearFlag"])
        owners = [*content.records("campaign"), *self.dialogues.values()]
        self.set_by_game = {flag for each in owners for flag in each.get("setByGame", ())}
        self.read_by_game = {flag for each in owners for flag in each.get("readByGame", ())}

    def _listed(self, field: str) -> list[Use]:
        return [
            Use(dialogue, (*path, field, index), each)
            for dialogue, path, holder in self.holders
            if holder.get(field)
            for index, each in enumerate(holder[field])
        ]

    def may_be_hidden(self, name: str) -> bool:
        """Whether something that could not be read or checked may mention a flag or a dialogue."""
        name, shelves = name.removeprefix(NPC), self.content.shelves
        if shelves["dialogue"].may_hide(name) or shelves["campaign"].may_hide(name):
            return True
        words = self._unsound_words
        return bool(words) and words.issuperset(re.findall(r"\w+", name))

    @cached_property
    def _unsound_words(self) -> set[str]:
        shelves = [self.content.shelves[kind] for kind in ("dialogue", "campaign", "storyMap")]
        unseen = [
            r for shelf in shelves for r in shelf.records if not r.sound or r in shelf.duplicates
        ]
        # A dialogue that names something unknown may not play, or give, as it was meant to.
        slips = [
            r
            for r in self.content.unresolved
            if r.target.when_defined and r.record.kind == "dialogue"
        ]
        values = [each.value for each in (*unseen, *dict.fromkeys(r.record for r in slips))]
        values += [self.content.suggestions(reference) for reference in slips]
        return set(re.findall(r"\w+", json.dumps(values, ensure_ascii=False)))

    def is_never_set(self, flag: str) -> bool:
        return flag not in self.sets and flag not in self.set_by_game

    def _is_in_doubt(self, flag: str) -> bool:
        """What follows from a fault that has its own rule is not reported again."""
        if flag in self.reads and self.is_never_set(flag):
            uses = self.reads[flag]
            is_needed = any(
                is_imported(u.dialogue) or u.value["kind"] != "FlagNotSet" for u in uses
            )
            return is_needed or self.may_be_hidden(flag) or bool(near(flag, self.sets))
        return flag in self._written_where_cut_off or self.may_be_hidden(flag)

    def _may_be_given(self, condition: Value) -> bool:
        """Whether something unchecked may give the gold, item or hero that a condition tests."""
        if condition["kind"] == "GoldAtLeast":
            return self.may_be_hidden("GrantGold")
        return (
            flag_of(condition) is None and "id" in condition and self.may_be_hidden(condition["id"])
        )

    @cached_property
    def _written_where_cut_off(self) -> set[str | None]:
        lost = {(d, index) for d, groups in self.cut_off.items() for g in groups for index in g}
        return {flag_of(u.value) for u in self.effects if lost and (u.dialogue, u.path[1]) in lost}

    @cached_property
    def inquiry(self) -> Inquiry | None:
        """None while the campaign round the dialogues is unsound, so that nothing is certain."""
        content = self.content
        others = [kind.name for kind in KINDS if kind.name != "dialogue"]
        if not self.dialogues or not all(
            content.is_whole(k) and not content.duplicates(k) for k in others
        ):
            return None
        # Imported here, so that a project with no dialogue does not pay for them.
        from lorewright.packs.dialogue.search.building import build
        from lorewright.packs.dialogue.search.inquiry import Inquiry
        from lorewright.packs.dialogue.search.variables import Doubts
        from lorewright_engine import Bundle, BundleError
        from lorewright_engine.dialogue import RULES_VERSION, StoryGame

        kinds = {
            kind.name: {
                r.id: kind.finish(r) if kind.finish else r.value for r in content.records(kind.name)
            }
            for kind in KINDS
        }
        try:
            bundle = Bundle(content.project.root, {"dialogue": RULES_VERSION}, kinds, {})
            game = StoryGame(bundle, is_partial=True)
        except BundleError:
            return None
        return Inquiry(build(game.story, Doubts(self._is_in_doubt, self._may_be_given)))

    def path(self, edge: Edge) -> tuple[Record, ValuePath]:
        """The dialogue, choice, branch or node that an edge was made from."""
        assert self.inquiry
        graph = self.inquiry.graph
        dialogue = self.dialogues[graph.dialogue_of(edge)]
        if edge.door:
            return dialogue, ()
        path: ValuePath = ("nodes", graph.nodes[edge.source].position)
        if edge.position is not None:
            path += ("choices" if "label" in edge.written else "branches", edge.position)
        return dialogue, path

    def place(self, edge: Edge) -> Place:
        dialogue, path = self.path(edge)
        if not path:
            return dialogue.at()
        if edge.position is not None:
            field = "label" if "label" in edge.written else "conditions"
            return dialogue.at(*path, field) if edge.written[field] else dialogue.at(*path)
        node = dialogue["nodes"][path[1]]
        if "choices" in node and node["id"].startswith(MADE_UP):
            return dialogue.key_at(*path, "choices")
        return node_place(dialogue, int(path[1]))

    def witnessed(self, shown: Shown) -> Witnessed:
        actor = shown.actor
        record = f"campaign:{actor.game.story.campaign['id']}"
        witness = make_witness(record, {}, actor.game, 0, actor.state, actor.actions, actor.events)
        return Witnessed(witness, actor.steps)


def _by_flag(uses: list[Use]) -> dict[str, list[Use]]:
    found: dict[str, list[Use]] = {}
    for use in uses:
        if (flag := flag_of(use.value)) is not None:
            found.setdefault(flag, []).append(use)
    return found
