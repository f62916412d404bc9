"""The words in names, and what they usually mean in a game's data."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from lorewright.system import is_device_name
from lorewright.wording import join, numbered


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The field that a YAML tag becomes.
TAG_FIELD = "_tag"
TAG_NAMES = (TAG_FIELD, "type", "kind", "$type", "_type", "@type", "__type", "class", "op")
# The last word of a field that holds an id, the likeliest first.
ID_WORDS = ("id", "key", "slug", "identifier", "uid", "uuid", "guid", "ident", "code", "name")
# Fields for people to read. They may spell an id without meaning it.
PROSE_WORDS = word_set(
    "name title label text description desc comment note message msg tooltip summary flavor"
    " flavour plural str"
)
# What records of any kind may have, so that sharing it shows nothing.
UNIVERSAL = frozenset((*ID_WORDS, "ID", "Id", "Name", "title", "description", "Description", "//"))
# Fields that lead to another record of the same kind.
OWN_KIND_WORDS = word_set(
    "parent child children next previous prev prerequisite prereq exit neighbor neighbour"
)
# Fields that hold items in most games.
ITEM_WORDS = frozenset(
    ("ingredient", "drop", "loot", "product", "result", "inventory", "equipment")
)
# Folders and keys that say nothing of what they hold.
VAGUE_NAMES = word_set(
    "data gamedata game db database content asset resource re static src json yaml yml csv toml"
    " config conf def definition table sheet record row entry list value index main root"
)

# What the name of a table may have beside the name of its records, as `mst_item` does.
_TABLE_WORDS = VAGUE_NAMES | word_set("info master mst tbl dt")
_JOINED_TABLE_WORD = re.compile(r"(?<=\w{3})(?:data|table|list|info)$")

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+")
_IRREGULAR = {
    "people": "person",
    "staves": "staff",
    "elves": "elf",
    "heroes": "hero",
    "indices": "index",
}
_ENDS_IN_IE = ("zombies", "movies", "cookies", "pixies", "ties", "pies")


@cache
def words(name: str) -> tuple[str, ...]:
    """`requiredTechs` gives `required` and `tech`."""
    return tuple(singular(word.lower()) for word in _WORD.findall(name))


@cache
def core_words(kind: str) -> tuple[str, ...]:
    """What a kind's records are: `item` for `ItemData`, `itemlist` and `mst_items`."""
    said = [word for word in words(kind) if word not in _TABLE_WORDS]
    if not said:
        return words(kind)
    return (*said[:-1], singular(_JOINED_TABLE_WORD.sub("", said[-1])))


def says_id(field: str) -> bool:
    """As `id`, `item_id`, `idItem` and `item_id_2` do."""
    said = [word for word in words(field) if not word.isdigit()]
    return "id" in (*said[:1], *said[-1:])


def singular(word: str) -> str:
    lower = word.lower()
    before, joint, last = word.rpartition("_")
    if last in _IRREGULAR:
        return before + joint + _IRREGULAR[last]
    if len(word) < 3 or not word.endswith("s") or lower.endswith(("ss", "us", "is")):
        return word
    if lower.endswith(("species", "series", "news", "alias", "atlas", "chaos", "physics")):
        return word
    if lower.endswith("ies") and lower not in _ENDS_IN_IE:
        return word[:-3] + "y"
    if lower.endswith(("sses", "shes", "ches", "oxes", "ixes", "exes", "tuses", "nuses", "iases")):
        return word[:-2]
    return word[:-1]


def is_vague(name: str) -> bool:
    return all(word in VAGUE_NAMES or word.isdigit() for word in words(name))


def is_prose_field(name: str) -> bool:
    return name.startswith(("//", "#")) or not PROSE_WORDS.isdisjoint(words(name)[-1:])


def is_distinctive(value: str) -> bool:
    """Whether it is more than a plain word, and so unlikely to match an id by chance."""
    return len(value) > 5 and len(_WORD.findall(value)) > 1


def first_few(names: Sequence[str]) -> str:
    return join([*names[:2], f"{len(names) - 2:,} more"] if len(names) > 3 else names)


def kind_name(wanted: str, taken: Collection[str], qualifier: str = "") -> str:
    """A legal name that differs, in more than case, from those taken."""
    used = {name.lower() for name in taken}
    name = _legal(wanted)
    if name.lower() in used and qualifier:
        name = _legal(f"{qualifier}-{name}")
    return next(
        each for each in numbered(name) if each.lower() not in used and not is_device_name(each)
    )


def _legal(name: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", name)
    return re.sub(r"^[^A-Za-z]+", "", name)[:80].rstrip("-_") or "record"
