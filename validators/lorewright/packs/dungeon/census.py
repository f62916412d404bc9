"""What can be told of a world's rooms before any pick is made."""

from collections.abc import Iterator, Mapping, Sequence

from lorewright.api import Value, walk
from lorewright_engine.dungeon.model import BASE_WORLD


class Census:
    def __init__(self, items: Sequence[Value], picks: Sequence[Value]) -> None:
        self._picks: Mapping[str, Value] = {each["name"]: each for each in picks}
        self._items = items
        sizes = [self._size(each) for each in items]
        # None if it depends on a pick.
        self.size = None if None in sizes else sum(each or 0 for each in sizes)

    def _size(self, item: Value) -> int | None:
        if type(item.get("count")) is not int:
            return None
        if "pick" not in item:
            return int(item["count"])
        pick = self._picks[item["pick"]]
        sizes = {each.get("count") if "type" in each else None for each in self._plain(pick)}
        size = sizes.pop() if len(sizes) == 1 else None
        return None if size is None else int(item["count"] * pick["count"] * size)

    @staticmethod
    def _plain(pick: Value) -> Iterator[Value]:
        return (each if type(each.get("count")) is int else {} for each in pick["options"])

    def matches(self, reference: Value) -> tuple[int, bool]:
        """How many rooms surely match, and whether some pick may add to them."""
        sure, is_open = 0, False
        for item in self._items:
            verdict = self._match(item, reference)
            if verdict and type(item["count"]) is int:
                sure += item["count"]
            elif verdict is not False:
                is_open = True
        return sure, is_open

    def _match(self, item: Value, reference: Value) -> bool | None:
        if "pick" in reference:
            return None
        if "pick" in item:
            options = self._picks[item["pick"]]["options"]
            kinds = {each.get("type", reference["type"]) for each in options}
            return None if reference["type"] in kinds else False
        if item["type"] != reference["type"]:
            return False
        if not reference.get("args"):
            return True
        if any(is_unknown(each["args"]) for each in (item, reference)):
            return None
        return bool(item["args"] == reference["args"])


def is_unknown(value: Value) -> bool:
    return any(isinstance(part, dict) and part.keys() & {"pick", "symbol"} for part in parts(value))


def parts(value: Value) -> Iterator[Value]:
    return (part for _, part in walk(value))


def references(condition: Value) -> list[Value]:
    """The rooms that it must be able to tell from all others."""
    if condition["kind"] == "Equidistant":
        return [{"type": kind, "args": []} for kind in "AZ"]
    return [*condition.get("left", ()), *(condition.get("right") or ())]


def measured(level: Value, condition: Value) -> Iterator[Census]:
    """The rooms of each world in which a distance is read."""
    for world in level["worlds"]:
        if world["name"] in (condition["worlds"] or [BASE_WORLD]):
            yield Census(world["rooms"], level["picks"])
