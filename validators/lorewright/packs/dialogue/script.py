"""Turns a script, in which each line follows the last, into nodes."""

from collections.abc import Iterator
from typing import NamedTuple

from lorewright.api import Fault, Record, Value, ValuePath, did_you_mean, listing, near, quote
from lorewright.packs.dialogue.line_ids import MADE_UP, Fingerprints

Fields = dict[str, Value]

_CARRIED = ("speaker", "text", "lineId", "conditions", "effects", "extra")
STEP_FIELDS = frozenset([*_CARRIED, "id", "next", "jump", "choices", "branches", "otherwise"])


class _Way(NamedTuple):
    """A way on: `next` or `jump`, its value, and the path of that value if it was written."""

    field: str
    target: str | None
    path: ValuePath | None = None


class _Slot(NamedTuple):
    """A field that is waiting for whatever comes next."""

    holder: Fields
    path: ValuePath
    field: str = "next"


_END = _Way("next", None)


class Script:
    def __init__(self, dialogue: Record) -> None:
        self.nodes: list[Fields] = []
        self.faults: list[Fault] = []
        self._dialogue = dialogue
        self._speakers = [speaker["id"] for speaker in dialogue["speakers"]]
        self._fingerprints = Fingerprints()
        self._silent_nodes = 0
        # From a path among the nodes to the path in the script, and whether it is the key there.
        self._origins: dict[ValuePath, tuple[ValuePath, bool]] = {("nodes",): (("script",), False)}
        self._fill(self._lay(dialogue["script"], ("script",), []), _END)

    def written(self, path: ValuePath) -> tuple[ValuePath, bool]:
        for length in range(len(path), 0, -1):
            if found := self._origins.get(path[:length]):
                return (found[0], True) if found[1] else (found[0] + path[length:], False)
        return path, False

    def _lay(self, steps: list[Value], path: ValuePath, waiting: list[_Slot]) -> list[_Slot]:
        """Returns the slots that lead past the last step."""
        for index, written in enumerate(steps):
            at = (*path, index)
            step = {"text": written} if isinstance(written, str) else written
            if step.get("conditions"):
                waiting = self._conditional(step, at, waiting)
            else:
                waiting = self._step(step, at, waiting)
        return waiting

    def _conditional(self, step: Fields, at: ValuePath, waiting: list[_Slot]) -> list[_Slot]:
        node, here = self._add_node({"id": step["id"]} if "id" in step else {}, at, waiting)
        node["branches"] = [{"conditions": step["conditions"]}, {}]
        taken, passed = (_Slot(node["branches"][n], (*here, "branches", n)) for n in (0, 1))
        self._origins[taken.path] = self._origins[passed.path] = at, False
        rest = {name: value for name, value in step.items() if name not in ("id", "conditions")}
        return [*self._step(rest, at, [taken]), passed]

    def _step(self, step: Fields, at: ValuePath, waiting: list[_Slot]) -> list[_Slot]:
        way = _way_of(step, at)
        # An `otherwise` cannot hold a jump, so there the step must be a node.
        if way and len(step) == 1 and waiting and all(slot.field == "next" for slot in waiting):
            self._fill(waiting, way)
            return []
        node, here = self._add_node(step, at, waiting)
        onward: list[_Slot] = []
        for fork in ("choices", "branches"):
            if fork in step:
                node[fork] = []
                for index, arm in enumerate(step[fork]):
                    node[fork].append(_carried(arm))
                    slot = _Slot(node[fork][index], (*here, fork, index))
                    onward += self._arm(arm, (*at, fork, index), slot)
        if "branches" in step and step["branches"][-1].get("conditions"):
            onward.append(_Slot({}, (*here, "branches", len(node["branches"]))))
            node["branches"].append(onward[-1].holder)
            self._origins[onward[-1].path] = (*at, "branches"), True
        if isinstance(otherwise := step.get("otherwise"), list):
            onward += self._lay(otherwise, (*at, "otherwise"), [_Slot(node, here, "otherwise")])
        elif "otherwise" in step:
            node["otherwise"] = otherwise
        if "choices" in step or "branches" in step:
            return onward
        return self._arm(step, at, _Slot(node, here))

    def _arm(self, arm: Fields, at: ValuePath, slot: _Slot) -> list[_Slot]:
        if way := _way_of(arm, at):
            self._fill([slot], way)
            return []
        return self._lay(arm.get("then", []), (*at, "then"), [slot])

    def _add_node(
        self, step: Fields, at: ValuePath, waiting: list[_Slot]
    ) -> tuple[Fields, ValuePath]:
        here: ValuePath = ("nodes", len(self.nodes))
        node = _carried(step)
        node.pop("conditions", None)
        self._origins[here] = at, False
        for name in step.keys() - STEP_FIELDS:
            self._origins[(*here, "speaker")] = (*at, name), True
            self._origins[(*here, "text")] = (*at, name), False
            node |= {"speaker": name, "text": str(step[name])}
        self.faults += self._faults_of(step, at)
        if "id" in step:
            node["id"] = step["id"]
        elif "text" in node:
            node["id"] = self._fingerprints.of_line(node.get("speaker"), node["text"])
        else:
            self._silent_nodes += 1
            node["id"] = f"{MADE_UP}step{self._silent_nodes}"
        self.nodes.append(node)
        self._fill(waiting, _Way("next", node["id"]))
        return node, here

    def _fill(self, slots: list[_Slot], way: _Way) -> None:
        for holder, path, field in slots:
            name = way.field if field == "next" else field
            holder[name] = way.target
            if way.path:
                self._origins[(*path, name)] = way.path, False

    def _faults_of(self, step: Fields, at: ValuePath) -> Iterator[Fault]:
        """The schema lets any key by, since it may be a speaker."""
        dialogue = self._dialogue
        has_line = "text" in step
        for name in (name for name in step if name not in STEP_FIELDS):
            place = dialogue.key_at(*at, name)
            if name not in self._speakers:
                yield self._unknown_key(name, step[name], at, has_line)
            elif has_line:
                hint = "start each line with its own `-`"
                yield Fault(place, "this step already has a line", hint)
            elif not isinstance(step[name], str) or not step[name].strip():
                message = f"a line is text, and not blank: found {quote(step[name])}"
                hint = "put it in quotes if it is text" if step[name] else "write what they say"
                yield Fault(dialogue.at(*at, name), message, hint)
            has_line |= name in self._speakers
        if "lineId" in step and not step.keys() - STEP_FIELDS and not has_line:
            yield Fault(dialogue.key_at(*at, "lineId"), "this step has no line", "remove `lineId`")

    def _unknown_key(self, name: str, value: Value, at: ValuePath, has_line: bool) -> Fault:
        place = self._dialogue.key_at(*at, name)
        speakers, fields = near(name, self._speakers), near(name, sorted(STEP_FIELDS))
        if (
            has_line
            or not isinstance(value, str)
            or (fields and not speakers and _is_like_a_field(name))
        ):
            hint = did_you_mean(fields) or f"a step's fields are {listing(sorted(STEP_FIELDS))}"
            return Fault(place, f"unknown field {quote(name)}", hint)
        hint = did_you_mean(speakers) or (
            "add them to `speakers` or, if this is narration with a colon, put it in quotes"
        )
        return Fault(
            place, f"unknown speaker {quote(name)}", hint, rule="unknown-speaker", fatal=True
        )


def _is_like_a_field(name: str) -> bool:
    """`Ed` and `Tex` are people, however near they are to `id` and `text`."""
    return name[0].islower() or name.lower() in STEP_FIELDS


def _carried(part: Fields) -> Fields:
    return {name: part[name] for name in (*_CARRIED, "label") if name in part}


def _way_of(part: Fields, at: ValuePath) -> _Way | None:
    for field in ("jump", "next"):
        if field in part:
            return _Way(field, part[field], (*at, field))
    return None
