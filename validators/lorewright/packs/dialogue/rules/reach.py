"""Rules on what no playthrough of the whole campaign ever comes to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lorewright.api import Content, Fault, Related, join, listing, quote, rule
from lorewright.packs.dialogue.parts import is_imported
from lorewright.packs.dialogue.phrases import failure_in_words, in_words
from lorewright.packs.dialogue.rules.examples import BEAT, example
from lorewright.packs.dialogue.rules.survey import NPC, Survey, flag_of

if TYPE_CHECKING:
    from lorewright.packs.dialogue.search.graph import Edge

_MOST_RELATED = 3
_SUMMIT = """
    ---
    id: later
    trigger: {kind: ThemeStart, id: summit}
    script:
      - {text: So that is the password., effects: [{kind: SetFlag, id: password}]}
"""
_ASKS = """
    script:
      - text: Password?
        choices:
          - {label: Say it., conditions: [{kind: FlagSet, id: password}]}
          - label: Shrug.
"""


def shut_gates(content: Content) -> dict[str, list[list[Edge]]]:
    """The causes of what is never reached, by the sort of thing that is shut."""
    inquiry = content.once(Survey).inquiry
    found: dict[str, list[list[Edge]]] = {
        sort: [] for sort in ("choice", "branch", "dialogue", "circle", "recruit")
    }
    if inquiry is None:
        return found
    for group in inquiry.coverage.causes():
        # Dialogues first, and then in the order written.
        gate = (
            group := sorted(
                group, key=lambda e: (e.source, e.door.bit if e.door else e.position or 0)
            )
        )[0]
        if gate.door and gate.door.recruit:
            found["recruit"].append(group)
        elif gate.door:
            found["circle" if len({e.door for e in group if e.door}) > 1 else "dialogue"].append(
                group
            )
        elif gate.position is not None:
            found["choice" if "label" in gate.written else "branch"].append(group)
    return found


@rule(
    "unreachable-choice",
    "error",
    example(
        f"trigger: {{kind: ThemeStart, id: foothills}}{_ASKS}{_SUMMIT}".replace("\n    ", "\n"),
        f"trigger: {{kind: StageCleared, id: cairn}}{_ASKS}{_SUMMIT}".replace("\n    ", "\n"),
        "id: scene",
    ),
)
def unreachable_choice(content: Content) -> Iterator[Fault]:
    """A choice that is hidden every time that the player comes to it, in every playthrough.

    Its flag may be set only in a later theme, or by a choice that rules out another which it needs.
    A node's own effects run before its choices are tested. Choices that are hidden only because
    this one is are not reported.
    """
    survey = content.once(Survey)
    if not (gates := content.once(shut_gates)["choice"]) or not (inquiry := survey.inquiry):
        return
    reached = inquiry.coverage.reached
    # An import may write one choice several times over.
    shown = set(inquiry.coverage.shown)
    locked = {each.edge.source for each in inquiry.soft_locks}
    for gate, *others in gates:
        is_all_shut = not any(e in reached for e in inquiry.graph.nodes[gate.source].edges)
        is_copy = gate.written["lineId"] in shown and is_imported(survey.path(gate)[0])
        if not is_copy and not (is_all_shut and gate.source in locked):
            shown.add(gate.written["lineId"])
            yield _shut(
                survey, gate, others, f"the choice {quote(gate.written['label'])} is never shown"
            )


@rule(
    "unreachable-branch",
    "error",
    example(
        """
        script:
          - effects: [{kind: SetFlag, id: met}]
          - {text: We have not met., conditions: [{kind: FlagNotSet, id: met}]}
        """,
        """
        script:
          - {text: We have not met., conditions: [{kind: FlagNotSet, id: met}]}
          - effects: [{kind: SetFlag, id: met}]
        """,
    ),
)
def unreachable_branch(content: Content) -> Iterator[Fault]:
    """A branch, or a step with conditions, that no playthrough takes.

    Its conditions never hold there, or an earlier branch always does. A last branch with no
    conditions is reported only if lines are lost with it. In a Yarn or Twee story it is a warning.
    """
    survey = content.once(Survey)
    if not (gates := content.once(shut_gates)["branch"]) or not (inquiry := survey.inquiry):
        return
    reported = set()
    for gate, *others in gates:
        mild = is_imported(survey.path(gate)[0])
        is_idle = (mild or not gate.written["conditions"]) and not inquiry.coverage.hides_lines(
            gate
        )
        if not is_idle and (gate.source, gate.target) not in reported:
            reported.add((gate.source, gate.target))
            fault = _shut(survey, gate, others, "this branch is never taken")
            fault.mild = mild
            yield fault


@rule(
    "unreachable-dialogue",
    "error",
    example(
        """
        script: [effects: [{kind: SetFlag, id: met}]]
        ---
        id: stranger
        trigger: {kind: ThemeStart, id: foothills}
        conditions: [{kind: FlagNotSet, id: met}]
        """,
        """
        script: [effects: [{kind: SetFlag, id: met}]]
        ---
        id: friend
        trigger: {kind: ThemeStart, id: foothills}
        conditions: [{kind: FlagSet, id: met}]
        """,
        after="script: [Hello.]",
    ),
)
def unreachable_dialogue(content: Content) -> Iterator[Fault]:
    """A beat that can never come due, a talk that is never offered, or a dialogue that never opens.

    Its conditions never hold when it could play. Beats that are due together play in file order, so
    an earlier one may always get in the way. A Jump dialogue that nothing jumps to is reported too.
    """
    survey = content.once(Survey)
    if not (inquiry := survey.inquiry):
        return
    for gate, *others in content.once(shut_gates)["dialogue"]:
        assert gate.door
        name, partner = gate.door.dialogue, gate.written.get("trigger", {}).get("id", "")
        is_npc = gate.door.sort == "talk" and partner.startswith(NPC)
        if gate is not gate.door.edges[0] or inquiry.graph.starts[name] in inquiry.coverage.entered:
            continue
        if is_npc and partner not in survey.sets:
            if content.get("npc", npc := partner.removeprefix(NPC)) or not content.defines("npc"):
                message = f"the talk {quote(name)} is never offered: nothing joins {quote(npc)}"
                yield Fault(survey.place(gate), message, "add a JoinNpc")
            continue
        never = {"beat": "the beat {} never plays", "talk": "the talk {} is never offered"}
        yield _shut(
            survey, gate, others, never.get(gate.door.sort, "{} never opens").format(quote(name))
        )
    jumped_to = {holder["jump"] for _, _, holder in survey.holders if "jump" in holder}
    jumped_to |= {each.name for each in content.unresolved if each.name in survey.dialogues}
    is_explained = not jumped_to <= survey.dialogues.keys() or any(
        use.value.get("leads") == "anywhere" for use in survey.effects
    )
    for name, dialogue in survey.dialogues.items() if not is_explained else ():
        if inquiry.graph.openers[name] or name in jumped_to or survey.may_be_hidden(name):
            continue
        # A Yarn node that is only detoured to has been copied to where it is used.
        lines = {node["lineId"] for node in dialogue["nodes"] if "lineId" in node}
        if not is_imported(dialogue) or (lines and lines.isdisjoint(inquiry.coverage.shown)):
            message = f"nothing jumps to {quote(name)}"
            hint = "jump to it, or let the game open it"
            yield Fault(dialogue.at(), message, hint, mild=is_imported(dialogue))


@rule(
    "circular-dialogues",
    "error",
    example(
        "conditions: [{kind: FlagSet, id: answered}]",
        "conditions: [{kind: FlagNotSet, id: answered}]",
        after=f"""\
script: [effects: [{{kind: SetFlag, id: asked}}]]
---
{BEAT.replace("scene", "answer")}
conditions: [{{kind: FlagSet, id: asked}}]
script: [effects: [{{kind: SetFlag, id: answered}}]]""",
    ),
)
def circular_dialogues(content: Content) -> Iterator[Fault]:
    """Dialogues that each wait for a flag which only another of them sets.

    None can be the first, so none plays. In the example, a second beat needs `asked` and sets
    `answered`.
    """
    survey = content.once(Survey)
    for group in content.once(shut_gates)["circle"]:
        assert survey.inquiry
        graph, coverage = survey.inquiry.graph, survey.inquiry.coverage
        needs = {
            g: listing(graph.variables.names[b][1] for b in coverage.unset_flags(g)) for g in group
        }
        names = listing(dict.fromkeys(map(graph.dialogue_of, group)))
        waits = join(f"{quote(graph.dialogue_of(gate))} needs {needs[gate]}" for gate in group)
        related = [
            Related(survey.place(g), f"waits for {needs[g]}") for g in group[1 : _MOST_RELATED + 1]
        ]
        message = f"{names} wait for one another, so none plays: {waits}"
        yield Fault(
            survey.place(group[0]),
            message,
            "let something else give one of them what it needs",
            related,
        )


def _shut(survey: Survey, gate: Edge, circle: list[Edge], what: str) -> Fault:
    """Says why, as nearly as the search can tell."""
    assert survey.inquiry
    conditions = gate.written["conditions"]
    never = survey.inquiry.never_holding(gate)
    partner = gate.written.get("trigger", {}).get("id", "") if gate.door else ""
    if not never and partner.startswith(NPC) and survey.inquiry.coverage.unset_flags(gate):
        never = [{"kind": "NpcJoined", "id": partner.removeprefix(NPC)}]
    flags = [flag for each in never or conditions if (flag := flag_of(each)) in survey.sets]
    related = [
        Related(use.place, f"{quote(flag)} is set here")
        for flag in dict.fromkeys(flags)
        for use in survey.sets[flag][:_MOST_RELATED]
    ][:_MOST_RELATED]
    related += [Related(survey.place(each), "this waits for it in turn") for each in circle[:1]]
    moment = "when it could open" if gate.door else "here"
    if never:
        whenever = "whenever it could open" if gate.door else "whenever the player gets here"
        why = f"{whenever}, {failure_in_words(never[0])}"
        is_needed = never[0]["kind"] in ("FlagSet", "NpcJoined")
        hint = (
            "set it earlier, or move this later"
            if is_needed
            else "move what changes it, or drop the condition"
        )
    elif gate.door or "label" not in gate.written:
        first = "another dialogue" if gate.door else "an earlier branch"
        why = f"its conditions never hold {moment}, or {first} always comes first"
        why = why if conditions else f"{first} always comes first"
        hint = "change the order, or the conditions"
    else:
        why = f"no playthrough gets here when {join(map(in_words, conditions))}"
        hint = "one of them rules out another: drop one, or let both come about"
    return Fault(survey.place(gate), f"{what}: {why}", hint, related)
