"""Changes to a level. Its schema sees only text, so these follow the engine's tables of types."""

import re

from lorewright_engine.dungeon.conditions import OPERATORS
from lorewright_engine.dungeon.loading import TYPES
from lorewright_engine.dungeon.model import ELEMENTS

_WHOLE = ["0", "1", "1", "2", "2", "3", "5", "9", "64", "1000", "1000000", "2.0"]
_ANY = [*_WHOLE, "-1", "-3", "-1000000", "0.5", "0.000000001", "inf"]
_COUNTS = ["0", "2", "2", "3", "5", "12", "30"]
_FORMULAS = ["i -> i", "i -> 2i+1", "i -> -i", "i -> 1000000i", "i -> 3-i", "-1", *_WHOLE]
_SENTENCES = [
    "Some room is at distance 1 from both A and Z",
    "Some two D rooms are 2 apart",
    "No hero goes below 0 HP",
    "Exactly one hero goes below 0 HP",
    "Every hero dies holding gold",
    "Every hero dies holding exactly 2 gold",
    "Heroes die in reverse order",
    "M is solvable",
    "M is not solvable",
    "M' is solvable",
    "M' is not solvable",
    "Anything else",
]


def change_level(chance, level):
    """In place. Gives what it did."""
    change = chance.choice([_add, _add, _add, _add_pick, _renumber, _mirror, _demand, retile])
    change(chance, level)
    if chance.random() < 0.8:
        level.pop("solution", None)
    return change.__name__.strip("_")


def _argument(chance, sort):
    if chance.random() < 0.05:
        return chance.choice(["choix(1, N)", "choix(1, R)", "choix(1, {0, 1, inf})", "choix(2, N)"])
    if sort in ("budgets", "weights"):
        values = _ANY if sort == "weights" else [*_WHOLE, "inf"]
        rooms = chance.sample(list(TYPES["rooms"]), chance.randrange(4))
        return "{" + ", ".join(f"{room}:{chance.choice(values)}" for room in rooms) + "}"
    if sort == "elements":
        return "{" + ", ".join(chance.sample(ELEMENTS, chance.randrange(4))) + "}"
    words = {
        "element": ELEMENTS,
        "truth": ["true", "false"],
        "formula": _FORMULAS,
        "count": _WHOLE,
        "limit": [*_WHOLE, "inf"],
        "hp": [*_WHOLE[1:], "0.5", "inf"],
    }
    return chance.choice(words.get(sort, _ANY))


def _piece(chance, section):
    name, kind = chance.choice(list(TYPES[section].items()))
    arguments = ", ".join(_argument(chance, each.sort) for each in kind.parameters)
    count = f"{chance.choice(_COUNTS)}*" if chance.random() < 0.25 else ""
    return f"{count}{name}({arguments})" if arguments else count + name


def _append(world, section, text):
    old = world.get(section) or []
    world[section] = [*old, text] if isinstance(old, list) else [old, text]


def _add(chance, level):
    section = chance.choice(list(TYPES))
    if section != "rooms" and chance.random() < 0.3:
        level.pop(section, None)
    _append(level, section, _piece(chance, section))


def _add_pick(chance, level):
    section = chance.choice(list(TYPES))
    options = ", ".join(_piece(chance, section) for _ in range(chance.randint(1, 4)))
    listed = chance.choice([f"{{{options}}}", f"liste({options})"])
    order = chance.choice(["", ", order=true"])
    _append(level, section, f"choix({chance.choice([0, 1, 1, 2, 3, 10])}, {listed}{order})")


def _renumber(chance, level):
    def number(found):
        return chance.choice(_ANY) if chance.random() < 0.4 else found[0]

    section = chance.choice(list(TYPES))
    if isinstance(level.get(section), str):
        level[section] = re.sub(r"\d+", number, level[section])


def _mirror(chance, level):
    mirror = {section: level[section] for section in TYPES if section in level}
    section = chance.choice(["heroes", "spells"])
    _append(mirror, section, _piece(chance, section))
    level.setdefault("mirrors", []).append(mirror)


def _demand(chance, level):
    def distance():
        return "dist({}, {})".format(*chance.choices("AAZZDEO", k=2))

    far = chance.choice([_argument(chance, "number"), distance(), f"{distance()} + 1"])
    text = chance.choice(
        [*_SENTENCES, *[f"{distance()} {chance.choice(list(OPERATORS))} {far}"] * 5]
    )
    level.setdefault(chance.choice(["constraints", "bonuses", "variants"]), []).append(text)


def retile(chance, level):
    cells = chance.choice(["#", ".", "g", "l", "#..", "#.gdl"])
    rows = ["".join(chance.choices(cells, k=5)) for _ in range(5)]
    if chance.random() < 0.6:
        inner = [row[1:4] for row in rows]
        rows = ["##.##", f"#{inner[1]}#", f".{inner[2]}.", f"#{inner[3]}#", "##.##"]
    level.setdefault("tiles", {})[chance.choice("AZDDE")] = rows
