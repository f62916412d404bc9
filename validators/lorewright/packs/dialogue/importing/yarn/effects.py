"""The effects of lines, and of the statements that neither show anything nor lead anywhere."""

from lorewright.api import Place
from lorewright.packs.dialogue.importing.drafts import Draft, unsupported
from lorewright.packs.dialogue.importing.yarn.conditions import LARGEST_AMOUNT
from lorewright.packs.dialogue.importing.yarn.syntax import Assignment, Command, Line
from lorewright.packs.dialogue.importing.yarn.variables import Variables
from lorewright.packs.dialogue.parts import UNREADABLE


def set_flag(place: Place, flag: str, is_set: bool = True) -> Draft:
    return Draft(place, kind="SetFlag" if is_set else "ClearFlag", id=flag)


def host_command(command: Command) -> Draft:
    effect = Draft(command.place, kind="HostCommand", id=command.name)
    if command.arguments:
        effect["args"] = command.arguments
    return effect


def inserts(line: Line) -> list[Draft]:
    if not line.inserts:
        return []
    text = " ".join(dict.fromkeys(word.text for word, _ in line.inserts))
    is_broken = any(value.kind == "broken" for _, value in line.inserts)
    reason = UNREADABLE if is_broken else "the text is filled in during play"
    return [unsupported(line.inserts[0][0].place, reason, text)]


def other_assignment(assignment: Assignment, variables: Variables) -> list[Draft]:
    """For a variable that is not a flag."""
    place = assignment.place
    if assignment.value.kind == "broken":
        return [unsupported(place, UNREADABLE)]
    if assignment.name != variables.gold:
        return [unsupported(place, variables.why_not(assignment.name))]
    amount = _gain(assignment)
    if amount is None:
        return [unsupported(place, "gold can only go up or down by a whole number")]
    return [Draft(place, kind="GrantGold", amount=amount)] if amount else []


def _gain(assignment: Assignment) -> int | None:
    sign, operands = assignment.value.kind, assignment.value.operands
    if sign not in ("+", "-") or len(operands) != 2:
        return None
    itself, number = (
        reversed(operands) if sign == "+" and operands[0].kind == "number" else operands
    )
    if (itself.kind, itself.value, number.kind) != ("variable", assignment.name, "number"):
        return None
    if abs(number.value) > LARGEST_AMOUNT or not number.value.is_integer():
        return None
    return int(number.value if sign == "+" else -number.value)
