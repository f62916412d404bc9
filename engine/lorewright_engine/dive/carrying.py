"""What a host reports about the haul and the kit. None of it can end a run."""

from typing import Any

from lorewright_engine.dive.arithmetic import LARGEST, is_amount, is_count
from lorewright_engine.dive.state import Item, Run
from lorewright_engine.face import IllegalActionError, Json


def require_count(name: str, value: Any) -> None:
    if not is_count(value):
        raise IllegalActionError(
            f"{name} must be a whole number from 0 to {LARGEST:,}, not {value!r}"
        )


def require_amount(name: str, value: Any) -> None:
    if not is_amount(value):
        raise IllegalActionError(f"{name} must be a number from 0 to {LARGEST:,}, not {value!r}")


def require_text(name: str, value: Any) -> None:
    if type(value) is not str or not value:
        raise IllegalActionError(f"{name} must be text, not {value!r}")


def take(items: list[Item], item_id: int, place: str) -> Item:
    for index, item in enumerate(items):
        if item.id == item_id:
            return items.pop(index)
    raise IllegalActionError(f"there is no item {item_id!r} in the {place}")


def _moved(item: Item, place: str) -> Json:
    return {"kind": "ItemMoved", "item": item.id, "to": place}


class Carrying:
    """A part of `Dive`."""

    run: Run | None

    def _on_a_floor(self) -> Run:
        run = self.run
        if run is None:
            raise IllegalActionError("no run is in progress")
        if run.offer:
            raise IllegalActionError("the run is paused until a card is picked")
        return run

    def loot(self, gold: int = 0, blueprints: int = 0) -> list[Json]:
        run = self._on_a_floor()
        require_count("gold", gold)
        require_count("blueprints", blueprints)
        run.gold += gold
        run.blueprints += blueprints
        return [{"kind": "Looted", "gold": gold, "blueprints": blueprints}]

    def pick_up(self, name: str, value: int, slot: str | None = None) -> list[Json]:
        """Gear has a slot, and a valuable has none. The event gives the item's id."""
        run = self._on_a_floor()
        require_text("name", name)
        require_count("value", value)
        if slot is not None:
            require_text("slot", slot)
        run.last_item += 1
        run.bag.append(Item(run.last_item, name, value, slot))
        return [
            {"kind": "PickedUp", "item": run.last_item, "name": name, "value": value, "slot": slot}
        ]

    def pocket(self, item: int) -> list[Json]:
        """If the safe pocket is full, its cheapest item goes back to the bag."""
        run = self._on_a_floor()
        if not run.pocket_slots:
            raise IllegalActionError("the safe pocket has no slots")
        taken, events = take(run.bag, item, "bag"), []
        if len(run.pocket) >= run.pocket_slots:
            events += self.unpocket(min(run.pocket, key=lambda each: each.value).id)
        run.pocket.append(taken)
        return [*events, _moved(taken, "pocket")]

    def unpocket(self, item: int) -> list[Json]:
        run = self._on_a_floor()
        run.bag.append(take(run.pocket, item, "safe pocket"))
        return [_moved(run.bag[-1], "bag")]

    def drop(self, item: int) -> list[Json]:
        return [_moved(take(self._on_a_floor().bag, item, "bag"), "ground")]

    def equip(self, item: int) -> list[Json]:
        """Puts on gear from the bag, for this run. It is still part of the haul."""
        run = self._on_a_floor()
        slot = next((each.slot for each in run.bag if each.id == item), None)
        if slot is None:
            raise IllegalActionError(f"there is no gear {item!r} in the bag")
        events = self.unequip(slot) if slot in run.equipped else []
        run.equipped[slot] = take(run.bag, item, "bag")
        return [*events, _moved(run.equipped[slot], "equipped")]

    def unequip(self, slot: str) -> list[Json]:
        """Puts a find back in the bag. What the save wears in that slot is then worn again."""
        run = self._on_a_floor()
        if slot not in run.equipped:
            raise IllegalActionError(f"nothing that was found is worn as {slot!r}")
        run.bag.append(run.equipped.pop(slot))
        return [_moved(run.bag[-1], "bag")]

    def gain(self, consumable: str, count: int = 1) -> list[Json]:
        run = self._on_a_floor()
        require_text("consumable", consumable)
        require_count("count", count)
        run.consumables[consumable] = left = run.consumables.get(consumable, 0) + count
        return [{"kind": "Gained", "consumable": consumable, "left": left}]

    def use(self, consumable: str) -> list[Json]:
        """Counts one as spent. What it does is the host's to report."""
        run = self._on_a_floor()
        if not run.consumables.get(consumable):
            raise IllegalActionError(f"there are no {consumable} left")
        run.consumables[consumable] -= 1
        return [{"kind": "Used", "consumable": consumable, "left": run.consumables[consumable]}]

    def find_key(self) -> list[Json]:
        self._on_a_floor().has_key = True
        return [{"kind": "KeyFound"}]

    def use_key(self) -> list[Json]:
        run = self._on_a_floor()
        if not run.has_key:
            raise IllegalActionError("no key has been found on this floor")
        run.has_key = False
        return [{"kind": "KeyUsed"}]

    def open_chest(self) -> list[Json]:
        self._on_a_floor().chests += 1
        return [{"kind": "ChestOpened"}]
