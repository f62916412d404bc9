"""The words of a command, read as numbers, positions and rooms."""

import re
from collections.abc import Collection

from lorewright.api import CommandError, join, quote
from lorewright_engine.dungeon import World


class Words:
    def __init__(self, words: list[str], usage: str) -> None:
        # So a position may be typed as the board writes it: (1, 0).
        self._left = [part for word in words for part in word.split(",") if part]
        self.usage = usage

    def __bool__(self) -> bool:
        return bool(self._left)

    def peek(self) -> str:
        return self._left[0] if self._left else ""

    def take(self, wanted: str) -> str:
        if not self._left:
            raise self.fault(f"{wanted} is missing")
        return self._left.pop(0)

    def number(self, wanted: str) -> int:
        word = self.take(wanted)
        if (number := whole_number(word.strip("()"))) is None:
            raise self.fault(f"{wanted} is a whole number, and {quote(word)} will not do")
        return number

    def position(self) -> list[int]:
        return [self.number("X"), self.number("Y")]

    def room(self, world: World, preferred: Collection[str] = ()) -> str:
        """A bare type is its first room among those preferred, or else its only room."""
        word, names = self.take("the room"), world.room_ids
        typed = word.upper()
        found = [
            name
            for name, room in zip(names, world.rooms, strict=True)
            if typed in (name, name.replace(":", ""), room.type, str(room).upper())
        ]
        if not found:
            raise CommandError(f"there is no room {quote(word)}: there are {join(names)}")
        found = [name for name in found if name in preferred][:1] or found
        if len(found) > 1:
            raise CommandError(f"say which room: {join(found, 'or')}")
        return found[0]

    def end(self) -> None:
        if self._left:
            raise self.fault(f"{quote(' '.join(self._left))} is more than it needs")

    def fault(self, problem: str) -> CommandError:
        return CommandError(f"{problem}: type `{self.usage}`")


def whole_number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[+-]?[0-9]{1,12}", word) else None
