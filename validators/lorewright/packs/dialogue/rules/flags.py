"""Rules on flags and conditions that need no search."""

from collections.abc import Iterator

from lorewright.api import Content, Fault, Names, Related, Value, did_you_mean, quote, rule
from lorewright.packs.dialogue.parts import is_imported
from lorewright.packs.dialogue.phrases import in_words
from lorewright.packs.dialogue.rules.cast import setting
from lorewright.packs.dialogue.rules.examples import BEAT, choices_example
from lorewright.packs.dialogue.rules.survey import NPC, Survey, Use, flag_of

_MOST_RELATED = 3
_MET = BEAT + "\nscript:\n  - effects: [{kind: SetFlag, id: met_odda}]"


@rule(
    "contradictory-conditions",
    "error",
    choices_example(
        "conditions: [{kind: PartyHas, id: monk}, {kind: RosterLacks, id: monk}]",
        "conditions: [{kind: PartyHas, id: monk}, {kind: RosterLacks, id: scout}]",
    ),
)
def contradictory_conditions(content: Content) -> Iterator[Fault]:
    """A list of conditions that cannot all hold, whatever the save.

    A list is an AND. To offer something in either of two cases, write it twice.
    """
    room = setting(content, "partySize", 5)
    for dialogue, path, holder in content.once(Survey).holders:
        conditions = holder.get("conditions", ())
        if len(conditions) < 2:
            continue
        firsts: dict[tuple[str, str], tuple[bool, int]] = {}
        party: set[str] = set()
        for index, condition in enumerate(conditions):
            subject, wanted = _claim(condition)
            first_wanted, first = firsts.setdefault(subject, (wanted, index))
            party.update([condition["id"]] if condition["kind"] == "PartyHas" else [])
            if first_wanted != wanted:
                message = (
                    f"it cannot be that {in_words(conditions[first])} and {in_words(condition)}"
                )
                related = [Related(dialogue.at(*path, "conditions", first), "this is also needed")]
                place = dialogue.at(*path, "conditions", index)
                yield Fault(place, message, "all of a list's conditions must hold", related)
                break
            if isinstance(room, int) and len(party) > room:
                message = f"this needs {len(party)} heroes in a party that has room for {room}"
                yield Fault(dialogue.at(*path, "conditions", index), message, "use RosterHas")
                break


def _claim(condition: Value) -> tuple[tuple[str, str], bool]:
    """What a condition is about, and whether it asks for it or for its absence."""
    kind = condition["kind"]
    if (flag := flag_of(condition)) is not None:
        return ("flag", flag), kind != "FlagNotSet"
    if kind in ("PartyHas", "RosterHas", "RosterLacks"):
        return ("hero", condition["id"]), kind != "RosterLacks"
    return (kind, ""), True


def _unset_flags(content: Content) -> dict[str, list[str]]:
    """Each flag that is read or cleared and never set, with what it may have been meant for."""
    survey = content.once(Survey)
    every = Names([*survey.sets, *sorted(survey.set_by_game)])
    unread = Names(flag for flag in survey.sets if flag not in survey.reads)
    return {
        flag: unread.near(flag) or every.near(flag)
        for flag in (*survey.reads, *survey.clears)
        if survey.is_never_set(flag) and not survey.may_be_hidden(flag)
    }


@rule(
    "unset-flag",
    "error",
    choices_example(
        "conditions: [{kind: FlagSet, id: met_oda}]",
        "conditions: [{kind: FlagSet, id: met_odda}]",
        _MET,
    ),
)
def unset_flag(content: Content) -> Iterator[Fault]:
    """A flag that is read, and that nothing sets. The same goes for an NPC whom nothing joins.

    Whatever needs it is never shown. It is a warning if the flag is only cleared or tested for
    being unset, and in a Yarn or Twee story, whose game may well set it. If the game's code sets
    it, list it in `setByGame`.
    """
    survey = content.once(Survey)
    for flag, meant in content.once(_unset_flags).items():
        uses = survey.reads.get(flag) or survey.clears[flag]
        needing = [use for use in uses if use.value["kind"] in ("FlagSet", "NpcJoined")]
        first = (needing or uses)[0]
        verb = "read" if flag in survey.reads else "cleared"
        message = f"the flag {quote(flag)} is {verb}, but nothing sets it"
        hint = "set it somewhere or, if the game does, list it in `setByGame`"
        if first.value["kind"] == "NpcJoined":
            if content.defines("npc") and not content.get("npc", first.value["id"]):
                continue
            message, hint = f"nothing joins the NPC {quote(first.value['id'])}", "add a JoinNpc"
            meant = [name.removeprefix(NPC) for name in meant if not content.defines("npc")]
        is_a_slip = any(name not in survey.reads for name in meant)
        mild = not needing or (is_imported(first.dialogue) and not is_a_slip)
        related = _others(uses, first, f"also {verb} here")
        yield Fault(first.place, message, did_you_mean(meant) or hint, related, mild=mild)


@rule(
    "unread-flag",
    "warning",
    choices_example(
        "conditions: [{kind: HasItem, id: pie}]",
        "conditions: [{kind: FlagSet, id: met_odda}]",
        _MET,
    ),
)
def unread_flag(content: Content) -> Iterator[Fault]:
    """A flag that is set, and that no condition reads.

    Either a consequence was never written, or it tests another name. If the game's code reads it,
    list it in `readByGame`.
    """
    survey = content.once(Survey)
    explained = {name for meant in content.once(_unset_flags).values() for name in meant}
    known = Names(survey.reads)
    for flag, uses in survey.sets.items():
        is_read = flag in survey.reads or flag in survey.read_by_game or flag.startswith(NPC)
        if not (is_read or flag in explained or survey.may_be_hidden(flag)):
            message = f"the flag {quote(flag)} is set, but nothing reads it"
            hint = "test it somewhere or, if the game does, list it in `readByGame`"
            hint = did_you_mean(known.near(flag)) or hint
            yield Fault(uses[0].place, message, hint, _others(uses, uses[0], "also set here"))


def _others(uses: list[Use], first: Use, message: str) -> list[Related]:
    return [Related(use.place, message) for use in uses[: _MOST_RELATED + 1] if use is not first]
