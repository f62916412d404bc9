"""The engines' random numbers. docs/embedding.md specifies them, so that a port can match."""

from typing import TypeVar

Item = TypeVar("Item")

MASK = 2**64 - 1
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407


class Chance:
    """A 64-bit linear congruential generator, of which only the top 32 bits are used."""

    __slots__ = ("word",)

    def __init__(self, seed: int) -> None:
        # One step of SplitMix64, so that neighbouring seeds give unrelated games.
        word = (seed + 0x9E3779B97F4A7C15) & MASK
        word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & MASK
        word = ((word ^ word >> 27) * 0x94D049BB133111EB) & MASK
        self.word = word ^ word >> 31

    def below(self, bound: int) -> int:
        self.word = word = (self.word * _MULTIPLIER + _INCREMENT) & MASK
        return (word >> 32) * bound >> 32

    def shuffle(self, items: list[Item]) -> None:
        """Fisher-Yates, from the last item down."""
        word = self.word
        for index in range(len(items) - 1, 0, -1):
            word = (word * _MULTIPLIER + _INCREMENT) & MASK
            other = (word >> 32) * (index + 1) >> 32
            items[index], items[other] = items[other], items[index]
        self.word = word
