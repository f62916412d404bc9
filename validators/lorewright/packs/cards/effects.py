"""The effects that a card or a world holds, however deeply nested."""

from collections.abc import Iterator
from dataclasses import dataclass

from lorewright.api import Place, Record, Step, Value, ValuePath
from lorewright_engine.cards.model import HOOKS

PLAYED = "effect"
PASSIVE = "onEndOfTurnPassive"
IDLE = {"kind": "None"}


@dataclass(frozen=True)
class Effect:
    record: Record
    path: ValuePath
    fields: dict[str, Value]

    def __getitem__(self, name: str) -> Value:
        return self.fields[name]

    @property
    def kind(self) -> str:
        return str(self.fields["kind"])

    @property
    def slot(self) -> str:
        """The field of the record that it is in: a hook, `effect`, or the world's passive."""
        return str(self.path[0])

    @property
    def is_chosen_only(self) -> bool:
        """It is in a Modal branch other than the first, which only a player can pick."""
        steps = zip(self.path, self.path[1:], strict=False)
        return any(step == "branches" and index != 0 for step, index in steps)

    def at(self, *path: Step) -> Place:
        """By default, its kind."""
        return self.record.at(*self.path, *(path or ["kind"]))

    def walk(self) -> Iterator["Effect"]:
        yield self
        for name in ("steps", "branches"):
            for index, inner in enumerate(self.fields.get(name, ())):
                yield from Effect(self.record, (*self.path, name, index), inner).walk()
        if "then" in self.fields:
            yield from Effect(self.record, (*self.path, "then"), self["then"]).walk()


def effects_of(record: Record, *slots: str) -> Iterator[Effect]:
    """In the given slots, or in all of them."""
    for slot in slots or (PLAYED, *HOOKS, PASSIVE):
        if slot in record.value:
            yield from Effect(record, (slot,), record[slot]).walk()


def keywords_of(card: Record) -> list[str]:
    """The names of the keywords written on a card."""
    return [written.partition(":")[0] for written in card["keywords"]]


def progress_dealt(sweep: Effect, hazard: Record) -> int:
    """The least that a DealProgressAll deals to a hazard, as applied keywords come and go."""
    bonus = sweep.fields.get("bonus")
    extra = bonus["amount"] if bonus and bonus["tag"] in keywords_of(hazard) else 0
    return int(sweep["base"] + extra)
