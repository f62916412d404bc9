"""The rule on recruits who can never join."""

from collections.abc import Iterator

from lorewright.api import Content, Example, Fault, Record, Related, quote, rule
from lorewright.packs.dialogue.rules.reach import shut_gates
from lorewright.packs.dialogue.rules.survey import Survey

_RECRUITS = "content/recruits.yaml"
_RECRUIT = "- id: stray\n  class: monk\n  stage: cairn\n  dialogue: stray\n  conditions: [kind: {}]"


@rule(
    "unmeetable-recruit",
    "error",
    Example(
        _RECRUITS,
        _RECRUIT.format("HealedBy"),
        _RECRUIT.format("ParticipatedInPincerWith"),
        {
            _RECRUITS: _RECRUIT.format("ParticipatedInPincerWith") + "\n",
            "content/dialogues/stray.yaml": "id: stray\nscript: [Very well.]\n",
        },
    ),
)
def unmeetable_recruit(content: Content) -> Iterator[Fault]:
    """A recruit whose terms cannot be met, or who can never join for another reason.

    No other hero can heal them, their stage has no foe to flank, or a term names their own class.
    Or the player always owns their class by then, so that they never appear. Or their dialogue
    never opens, or always declines. In the example, the monk is the only Healer.
    """
    for recruit in content.records("recruit"):
        reasons = (*_terms(content, recruit), *_story(content, recruit))
        for fault in reasons[:1]:
            fault.message = f"{quote(recruit.id)} can never join: {fault.message}"
            yield fault


def _terms(content: Content, recruit: Record) -> Iterator[Fault]:
    stage = content.get("stage", recruit["stage"])
    for index, term in enumerate(recruit["conditions"]):
        place, named = recruit.at("conditions", index), term.get("id")
        if named == recruit["class"]:
            yield Fault(place, "the player cannot have their class yet", "name another hero")
        elif term["kind"] == "HealedBy" and not _can_be_healed(content, recruit, named):
            message = f"{quote(named)} cannot heal" if named else "no other hero can heal"
            yield Fault(place, message, "give a class or an item `heals: true`")
        elif term["kind"] == "ParticipatedInPincerWith" and stage and stage.get("foes") == 0:
            related = [Related(stage.at("foes"), "set here")]
            yield Fault(place, "their stage has no foe to flank", "use another term", related)


def _can_be_healed(content: Content, recruit: Record, named: str | None) -> bool:
    if not (content.records("class") and content.is_whole("class") and content.is_whole("item")):
        return True
    if named and not content.get("class", named):
        return True
    return any(item.get("heals") for item in content.records("item")) or any(
        each.get("heals", each.get("role", "Healer") == "Healer")
        for each in content.records("class")
        if each.id == named or (not named and each["hero"] and each.id != recruit["class"])
    )


def _story(content: Content, recruit: Record) -> Iterator[Fault]:
    survey, name = content.once(Survey), recruit["class"]
    owned = f"the player always owns {quote(name)} by then, so they never appear"
    for campaign in content.records("campaign"):
        for group in ("party", "reserve"):
            if name in (heroes := campaign.get("start", {}).get(group, [])):
                related = [
                    Related(campaign.at("start", group, heroes.index(name)), "owned from here")
                ]
                yield Fault(recruit.at("class"), owned, "give them another class", related)
    if not (inquiry := survey.inquiry) or not (
        dialogue := survey.dialogues.get(recruit["dialogue"])
    ):
        return
    if edge := inquiry.always_recruited(name, recruit["stage"]):
        related = [Related(survey.place(edge), "it joins here")]
        yield Fault(recruit.at("class"), owned, "give them another class", related)
    related = [Related(dialogue.at(), "it is here")]
    for gate, *_ in content.once(shut_gates)["recruit"]:
        if gate.door and gate.door.recruit == recruit.id and gate.written["id"] == dialogue.id:
            message = "the conditions of their dialogue never hold"
            yield Fault(recruit.at("dialogue"), message, "loosen them", related)
    if inquiry.always_declines(str(recruit.id)):
        message = "every way through their dialogue declines"
        yield Fault(recruit.at("dialogue"), message, "leave one without DeclineRecruit", related)
