"""French constraints, as the English sentences that mean the same.

A line is reduced to the words that bear its meaning. One word that is not known here leaves it as
prose, so that a condition with an exception or a twist is never taken for the plain one.
"""

import re
from collections.abc import Collection

from lorewright.packs.dungeon.notation.sentences import PREFIX, world_names
from lorewright.packs.dungeon.notation.words import WORLD, folded, plain

_FILLERS = """le la les l de des du d a au en et ne n se il y est sont soit soient etre doit doivent
    faut qu avoir ait aient ont son sa ses leur leurs dans par point points strictement passer passe
    passent descendre descend descendent tomber tombe tombent monde mondes miroir miroirs existe
    exister telle situee situees trouve trouver trouvent placee placees celui lui eux sur"""
_CONCEPTS = {
    "NONE": "aucun nul",
    "ALL": "tous chaque tout chacun",
    "HERO": "heros",
    "NOT": "pas non",
    "NEVER": "jamais",
    "HP": "pv pvs vie hp",
    "BELOW": "dessous sous inferieur inferieurs inferieure moins <",
    "NEGATIVE": "negatif negatifs negative",
    "EXACTLY": "exactement seul unique precisement",
    "DIE": "meurt meurent meure mourir mort morts deces tue tues",
    "HOLD": "avec possession possedant portant ayant tenant detenant",
    "GOLD": "or piece pieces",
    "ORDER": "ordre",
    "REVERSE": "inverse",
    "SPAWN": "apparition arrivee entree",
    "ROOM": "salle salles",
    "APART": "distance dist distantes separees eloignees",
    "YES": "resoluble resolubles soluble solubles solvable solvables",
    "NO": "insoluble insolubles irresoluble irresolubles insolvable insolvables",
    "=": "=",
    "0": "zero",
    "1": "un une",
    "2": "deux",
    "3": "trois",
    "4": "quatre",
    "5": "cinq",
}
_MEANINGS = {
    **dict.fromkeys(_FILLERS.split(), ""),
    **{word: concept for concept, words in _CONCEPTS.items() for word in words.split()},
}
_PHRASES = (
    (r"un et un seul", "exactement un"),
    (r"l'une de l'autre|entre elles|[àa] la fois|un (?:nombre|total)(?= de)", ""),
    (r"une distance", "distance"),
    (r"(?<=telle)s? que", ""),
    (r"au moins(?= (?:une?|deux) )", "%"),
)
_N = r"(\d+|\$\S+)"
_LOW = r"(?:BELOW 0|NEGATIVE)"
_HAS_LOW = rf"(?:DIE HOLD )?(?:HP {_LOW}|{_LOW} HP)"
_ONE = r"(?:EXACTLY 1|1 EXACTLY)"
_EVERY = r"(?:ALL HERO|HERO(?: ALL)?)"
_ENDS = r"(?:ROOM )?(?:A (?:ROOM )?Z|Z (?:ROOM )?A)"
_TO = r"APART (?:{0} @|@ {0})"
_FORMS = (
    (
        rf"NONE HERO (?:NEVER )?{_HAS_LOW}|HP NONE HERO (?:NEVER )?{_LOW}"
        rf"|HERO (?:NOT|NEVER) {_HAS_LOW}|HP HERO (?:NOT|NEVER) {_LOW}",
        "No hero goes below 0 HP",
    ),
    (rf"{_ONE} HERO {_HAS_LOW}|HP {_ONE} HERO {_LOW}", "Exactly one hero goes below 0 HP"),
    (rf"{_EVERY} DIE HOLD (?:% 1 GOLD )?GOLD", "Every hero dies holding gold"),
    (
        rf"{_EVERY} DIE HOLD EXACTLY {_N} GOLD(?: GOLD)?",
        "Every hero dies holding exactly {} gold",
    ),
    (
        rf"(?:{_EVERY} DIE ORDER|ORDER DIE(?: HERO)?) REVERSE(?: ORDER)?(?: SPAWN)?",
        "Heroes die in reverse order",
    ),
    (
        rf"(?:% )?1 ROOM (?:@ )?APART (?:EXACTLY )?{_N} {_ENDS}"
        rf"|(?:% )?1 ROOM @ (?:{_TO.format('A')} = {_TO.format('Z')}"
        rf"|{_TO.format('Z')} = {_TO.format('A')}) = {_N}",
        "Some room is at distance {} from both A and Z",
    ),
    (rf"(?:% )?2 ROOM D APART (?:EXACTLY )?{_N}", "Some two D rooms are {} apart"),
    (r"YES", "The world is solvable"),
    (r"NO|NOT YES", "The world is not solvable"),
)


def translated(text: str, variables: Collection[str]) -> str | None:
    """None unless it is surely one of the known sentences."""
    prefix = PREFIX.match(text)
    worlds, body = (world_names(prefix[0]), text[prefix.end() :]) if prefix else ([], text)
    body, subjects = re.sub(WORLD, " ", body), world_names(body)
    concepts = _concepts(body, variables)
    for pattern, sentence in _FORMS:
        if found := re.fullmatch(pattern, concepts):
            # Only solvability has worlds as its subject, and it must say which.
            if "solvable" in sentence:
                if bool(worlds) == bool(subjects):
                    return None
            elif subjects:
                return None
            number = next((each for each in found.groups() if each), "").removeprefix("$")
            named = ", ".join(worlds or subjects)
            return f"({named}) " * bool(named) + sentence.format(number)
    return None


def _concepts(text: str, variables: Collection[str]) -> str:
    text = plain(text).removesuffix(".")
    if "%" in text:
        return ""
    for pattern, replacement in _PHRASES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    found, letters = [], set()
    for word in re.findall(r"\w+'?|[^\s(),]", re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)):
        if word in variables:
            found.append(f"${word}")
        elif word in ("A", "Z", "D", "%") or re.fullmatch(r"[0-9]{1,6}", word):
            found.append(word)
        elif re.fullmatch(r"[RSXsx]", word):
            # The name that a formula gives to its room.
            letters.add(word)
            found.append("@" if len(letters) == 1 else "?")
        else:
            found.append(_MEANINGS.get(folded(word).removesuffix("'"), "?"))
    return " ".join(filter(None, found))
