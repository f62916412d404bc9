"""Constraints, bonuses and variants. A line in none of the known forms is prose."""

import re
from collections.abc import Sequence

from lorewright.api import Value, choices_hint, near, quote
from lorewright.packs.dungeon.notation.meaning import Scope
from lorewright.packs.dungeon.notation.numbers import number
from lorewright.packs.dungeon.notation.syntax import COMPARISONS, Node, NotationError, Parser
from lorewright.packs.dungeon.notation.words import WORLD, plain

WORLDS = rf"{WORLD}(?:\s*(?:,|&|and|et)\s*{WORLD})*"
PREFIX = re.compile(
    rf"\s*(?:[(\[]\s*({WORLDS})\s*[)\]]\s*:?|(?:[Ii]n|[Dd]ans)\s+({WORLDS})\s*[:,]|({WORLDS})\s*:)\s*"
)
_DISTANCE = re.compile(r"dist\s*\(", re.IGNORECASE)
# Each sentence, what it means, and the field that its `{}` fills.
SENTENCES: dict[str, tuple[dict[str, Value], str | None]] = {
    "Some room is at distance {} from both A and Z": ({"kind": "Equidistant"}, "distance"),
    "Some two D rooms are {} apart": ({"kind": "DamagePair"}, "distance"),
    "No hero goes below 0 HP": ({"kind": "BelowZero", "count": 0}, None),
    "Exactly one hero goes below 0 HP": ({"kind": "BelowZero", "count": 1}, None),
    "Every hero dies holding gold": ({"kind": "DiesWithGold", "amount": None}, None),
    "Every hero dies holding exactly {} gold": ({"kind": "DiesWithGold"}, "amount"),
    "Heroes die in reverse order": ({"kind": "ReverseDeaths"}, None),
    "The world is solvable": ({"kind": "Solvable", "is": True}, None),
    "The world is not solvable": ({"kind": "Solvable", "is": False}, None),
}
_SOLVABLE = re.compile(rf"({WORLDS})\s+(?:is|are)\s+(not\s+|un)?solvable\s*+\.?\s*+")


def world_names(text: str) -> list[str]:
    return list(dict.fromkeys(plain(each) for each in re.findall(WORLD, text)))


def read_condition(text: str, scope: Scope, known_worlds: Sequence[str]) -> Value:
    prefix = PREFIX.match(text)
    start, named = (prefix.end(), prefix[0]) if prefix else (0, "")
    picks = dict(scope.picks)
    with scope.apart() as reasons:
        if not prefix and (said := _SOLVABLE.fullmatch(text)):
            named, meaning = said[1], {"kind": "Solvable", "is": not said[2]}
        elif _DISTANCE.match(text, start):
            meaning = _distance(Parser(text, start), scope)
        else:
            meaning = _sentence(text[start:], scope)
    if reasons or not meaning:
        scope.picks, meaning = picks, {"kind": "Prose"}
    for found in re.finditer(WORLD, named):
        if (name := plain(found[0])) not in known_worlds:
            hint = choices_hint("", known_worlds, "worlds")
            raise NotationError(f"this level has no world {quote(name)}", found.span(), hint)
    return {"text": text, "worlds": world_names(named) or None, **meaning}


def nearest_sentence(text: str) -> str | None:
    """For prose that was probably meant as a sentence."""
    body = text[prefix.end() :] if (prefix := PREFIX.match(text)) else text
    return next(iter(near(body, [each.format("n") for each in SENTENCES])), None)


def _sentence(text: str, scope: Scope) -> Value:
    text = plain(text).removesuffix(".").strip()
    for sentence, (meaning, field) in SENTENCES.items():
        if found := re.fullmatch(sentence.format(r"(\w+)"), text, re.IGNORECASE):
            if field is None:
                return meaning
            try:
                (node,) = Parser(found[1]).entries()
                return {**meaning, field: scope.value(node, "count")}
            except NotationError:
                return None
    return None


def _distance(parser: Parser, scope: Scope) -> Value:
    try:
        left, op = parser.expression(), parser.take(*COMPARISONS)
        right = parser.expression()
    except NotationError:
        # Words may follow a distance, and make it prose. One that just stops is a slip.
        if parser.next.kind == "end":
            raise
        return None
    if op is None or parser.next.kind != "end" or left.word != "dist":
        return None
    other, *rest = right.parts if right.kind == "sum" else [right]
    if other.word != "dist":
        if right.kind == "name" and right.word not in scope.variables:
            return None
        offset = scope.value(right, "number")
    elif len(rest) > 1:
        return None
    else:
        offset = scope.value(rest[0], "number") if rest else 0
    ends = _ends(left, scope), _ends(other, scope) if other.word == "dist" else None
    return {"kind": "Distance", "left": ends[0], "op": op.kind, "right": ends[1], "offset": offset}


def _ends(call: Node, scope: Scope) -> list[Value]:
    if len(call.parts) != 2:
        raise call.error("a distance is between two rooms", "write it as in `dist(A, Z)`")
    return [_reference(each, scope) for each in call.parts]


def _reference(node: Node, scope: Scope) -> Value:
    if node.kind == "name" and node.word not in scope.variables:
        return {"type": node.word, "args": []}
    if node.kind == "product" or number(node) is not None:
        raise node.error(f"expected one room, found {quote(node.text)}")
    room = scope.value(node, "rooms")
    options = (
        option
        for pick in scope.picks.values()
        if pick["name"] == room.get("pick")
        for option in pick["options"]
    )
    if not all("type" in each for each in options):
        scope.reasons.append("a distance cannot name a pick of picks")
    return {name: each for name, each in room.items() if name != "count"}
