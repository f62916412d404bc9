"""Rules on playthroughs that strand the player."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lorewright.api import Content, Fault, Related, join, rule
from lorewright.packs.dialogue.parts import called, is_imported, node_place
from lorewright.packs.dialogue.phrases import failure_in_words
from lorewright.packs.dialogue.rules.examples import example
from lorewright.packs.dialogue.rules.survey import Survey

if TYPE_CHECKING:
    from lorewright.packs.dialogue.search.asking import Shown

_JOB = """
    script:
      - id: work
        choices:
          - {label: Retire., conditions: [{kind: GoldAtLeast, amount: GOAL}]}
          # lorewright: allow farmable-loop -- it is a job
          - {label: Work., effects: [{kind: GrantGold, amount: 1}], next: work}
"""
_ROBBED = """
    script:
      - id: count
        branches:
          - conditions: [{kind: GoldAtLeast, amount: 1}]
            then: [{effects: [{kind: GrantGold, amount: -1}], next: count}]
          - next: null
"""


@rule(
    "soft-lock",
    "error",
    example(
        """
        script:
          - text: Five coins.
            choices:
              - {label: Show them., conditions: [{kind: GoldAtLeast, amount: 5}]}
        """,
        """
        script:
          - text: Five coins.
            choices:
              - {label: Show them., conditions: [{kind: GoldAtLeast, amount: 5}]}
              - label: Turn back.
        """,
    ),
)
def soft_lock(content: Content) -> Iterator[Fault]:
    """A node at which every choice can be hidden, or no branch may hold.

    The player can neither choose nor go on. Gold, items and the party may be anything when a
    dialogue opens. Conditions that cover every case between them are fine, and so are those that
    the story is sure to have met.
    """
    survey = content.once(Survey)
    for shown in survey.inquiry.soft_locks if survey.inquiry else ():
        message, hint = (
            "every choice here is hidden",
            "add a choice with no conditions, or an `otherwise`",
        )
        if is_imported(survey.path(shown.edge)[0]):
            hint = "add a link with no condition, or some text for this case"
        if "branches" in shown.edge.written:
            message, hint = "no branch here holds", "end with a branch that has no conditions"
        message += f" when {_circumstances(shown)}, so the player is stuck"
        yield Fault(survey.place(shown.edge), message, hint, witnessed=survey.witnessed(shown))


def _circumstances(shown: Shown) -> str:
    """What is true of the save, among the things that the node's conditions ask about."""
    from lorewright_engine.dialogue.vocabulary import holds

    node, save = shown.edge.written, shown.actor.state.save
    arms = node.get("choices") or node["branches"]
    failing = [next(c for c in arm["conditions"] if not holds(c, save)) for arm in arms]
    sums = sorted(each["amount"] for each in failing if each["kind"] == "GoldAtLeast")
    failing = [c for c in failing if c["kind"] != "GoldAtLeast" or c["amount"] == sums[0]]
    return join(dict.fromkeys(map(failure_in_words, failing)))


@rule(
    "endless-loop",
    "error",
    example(
        """
        script:
          - id: hub
            choices:
              - {label: Leave., conditions: [{kind: FlagNotSet, id: rude}]}
              - {label: Sneer., effects: [{kind: SetFlag, id: rude}], next: hub}
        """,
        """
        script:
          - id: hub
            choices:
              - {label: Leave., conditions: [{kind: FlagNotSet, id: rude}]}
              - {label: Slink off., conditions: [{kind: FlagSet, id: rude}]}
              - {label: Sneer., effects: [{kind: SetFlag, id: rude}], next: hub}
        """,
    ),
)
def endless_loop(content: Content) -> Iterator[Fault]:
    """A loop that the player can get into, and then never leave.

    The dialogue can no longer end, whatever they choose. In a Yarn or Twee story, going back to the
    start counts as an ending, and any other loop that offers choices is a warning.
    """
    survey = content.once(Survey)
    if not (inquiry := survey.inquiry):
        return
    graph = inquiry.graph
    for shown, loop in inquiry.traps:
        node = graph.nodes[shown.edge.target]
        dialogue = survey.dialogues[node.dialogue]
        where = called(graph.written(shown.edge.target))
        message = f"the player can be caught at {where}, in a loop with no way out"
        related = []
        if choice := shown.last_choice:
            related = [Related(survey.place(choice), "after this choice, no end can be reached")]
        mild = is_imported(dialogue) and any("choices" in graph.written(index) for index in loop)
        hint = "give the loop an exit that is always on offer"
        place, witnessed = node_place(dialogue, node.position), survey.witnessed(shown)
        yield Fault(place, message, hint, related, mild=mild, witnessed=witnessed)


@rule(
    "long-silence",
    "error",
    example(_ROBBED, "script:\n  - You are robbed of all that you have.", "id: scene"),
)
def long_silence(content: Content) -> Iterator[Fault]:
    """A run of 10,000 steps with no line or choice, or a loop that can count its way to that many.

    The engine takes such a run for an endless loop, and stops. A loop is tried for a player with no
    gold, and for one with a billion. Give or take the whole amount in one step.
    """
    survey = content.once(Survey)
    if not (inquiry := survey.inquiry):
        return
    from lorewright.packs.dialogue.search.silences import long_silences
    from lorewright_engine.dialogue.runner import SILENT_NODES

    trapped = {index for _, loop in inquiry.traps for index in loop}
    for index, is_loop in long_silences(inquiry.graph, trapped):
        node = inquiry.graph.nodes[index]
        what = "this loop can take" if is_loop else "from here there can be"
        message = f"{what} {SILENT_NODES:,} steps with no line or choice, so the engine would stop"
        hint = "give or take the whole amount in one step" if is_loop else "put a line among them"
        yield Fault(node_place(survey.dialogues[node.dialogue], node.position), message, hint)


@rule(
    "unattended-loop",
    "warning",
    example(
        """
        script:
          - id: hub
            choices:
              - {label: Again., next: hub}
              - label: Enough.
        """,
        """
        script:
          - id: hub
            choices:
              - label: Enough.
              - {label: Again., next: hub}
        """,
    ),
)
def unattended_loop(content: Content) -> Iterator[Fault]:
    """A story beat that never ends if the first visible choice is always taken.

    That is how a bot's save, or a skip, plays it. The runner gives up after 500 steps, and what
    comes after the loop never happens. Put the exit first, or let each topic hide itself.
    """
    survey = content.once(Survey)
    for shown in survey.inquiry.endless_for_bots if survey.inquiry else ():
        choice = shown.last_choice_of_all or shown.edge
        dialogue, path = survey.path(choice)
        place = node_place(dialogue, int(path[1])) if path else dialogue.at()
        related = [Related(survey.place(choice), "it takes this again and again")] * bool(path)
        message = "unattended play never ends, since the first choice leads round in a loop"
        hint = "put a way out first, or hide this choice once it has been taken"
        yield Fault(place, message, hint, related, witnessed=survey.witnessed(shown))


@rule(
    "undecided",
    "warning",
    example(_JOB.replace("GOAL", "1000000"), _JOB.replace("GOAL", "10"), "id: scene"),
)
def undecided(content: Content) -> Iterator[Fault]:
    """A question that the search could not settle, within its budget or at all.

    There may be a fault here, or there may be none. Too many flags bear on the answer at once, or a
    loop counts a long way in small steps. A choice with no conditions often settles it.
    """
    survey = content.once(Survey)
    for edge, question in survey.inquiry.undecided() if survey.inquiry else ():
        hint = "the search ran out of budget, or found a case that the engine did not confirm"
        yield Fault(survey.place(edge), f"it is unknown whether {question}", hint)
