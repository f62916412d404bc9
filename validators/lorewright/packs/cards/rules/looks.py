"""Rules about what the player sees around the cards: art, theme and help.

A world may have none of these yet. What it does have must be whole.
"""

import re
from collections.abc import Iterator
from itertools import combinations, product

from lorewright.api import (
    Content,
    Example,
    Fault,
    Place,
    Record,
    Related,
    did_you_mean,
    listing,
    quote,
    rule,
)
from lorewright.packs.cards.colours import distance, is_colour
from lorewright.packs.cards.rules.examples import (
    OTHER_CARDS,
    OTHER_WORLD,
    TWO_WORLDS,
    WITH_ART,
    WORLD,
)
from lorewright.packs.cards.survey import World, survey

_THEME_FIELDS = ("intrusionHue", "realityPalette", "frameStyle", "backdrop")
_LEAST_DISTANCE = 20
_MOST_NOTES = 6
_NOTE = "    - {title: Wet Stairs, text: They arrive Soaked and dry out in a turn.}"


@rule(
    "assets",
    "error",
    Example(OTHER_CARDS, "insetKey: dock-crowbr", "insetKey: dock-crowbar", WITH_ART),
)
def assets(content: Content) -> Iterator[Fault]:
    """Art that is named but missing, or a card without an inset of its world.

    A world that has an `assets` section needs a file for its backdrop, its overlay, its card
    front, and the inset of each card that it can reach. A key is the stem of an SVG, PNG or WebP
    file in an `art` folder, and a placeholder will do. Each of the world's own cards needs an
    `insetKey` that starts with its `insetPrefix`. Two cards with one inset are a warning.
    """
    for world in survey(content).worlds:
        if "assets" not in world.record.value:
            continue
        missing = set()
        for record in dict.fromkeys((world.record, *world.own_cards, *world.cards)):
            for reference in content.references(record):
                if reference.target.asset_group == "art" and not reference.resolved:
                    missing.add(record)
                    folder = reference.record.file.rpartition("/")[0].partition("/cards")[0]
                    hint = did_you_mean(content.suggestions(reference))
                    hint = hint or f"add {quote(f'{folder}/art/{reference.name}.svg')}"
                    yield Fault(reference.place, f"there is no art {quote(reference.name)}", hint)
        yield from _insets(world, [card for card in world.own_cards if card not in missing])


def _insets(world: World, cards: list[Record]) -> Iterator[Fault]:
    prefix = world.record["assets"]["insetPrefix"]
    declared = world.record.at("assets", "insetPrefix")
    keys = [card.get("insetKey", "") for card in cards]
    if len(keys) > 1 and all(keys) and not any(key.startswith(prefix) for key in keys):
        related = [Related(cards[0].at("insetKey"), "one of its insets")]
        yield Fault(declared, f"no inset of this world starts with {quote(prefix)}", None, related)
        return
    users: dict[str, Record] = {}
    for card, key in zip(cards, keys, strict=True):
        if not key:
            hint = f"add `insetKey: {prefix}...`, and a file of that name in `art`"
            yield Fault(card.at(), f"{quote(card.id)} has no inset", hint)
        elif not key.startswith(prefix):
            message = f"the inset {quote(key)} does not start with {quote(prefix)}"
            related = [Related(declared, "the world's prefix")]
            yield Fault(card.at("insetKey"), message, "rename the key and its file", related)
        elif (first := users.setdefault(key, card)) is not card:
            message = f"{quote(card.id)} has the same inset as {quote(first.id)}"
            related = [Related(first.at("insetKey"), "first used here")]
            hint = "give each card a picture of its own"
            yield Fault(card.at("insetKey"), message, hint, related, mild=True, mutual=True)


@rule("theme-complete", "error", Example(WORLD, "intrusionHue: blue", 'intrusionHue: "#2f8fe0"'))
def theme_complete(content: Content) -> Iterator[Fault]:
    """A theme that lacks a field, or has a colour that does not parse.

    A theme has `intrusionHue`, `realityPalette`, `frameStyle` and `backdrop`. A colour is
    `"#rrggbb"` or `"#rgb"`, in quotes because `#` starts a comment.
    """
    for world in survey(content).worlds:
        record = world.record
        if (theme := record.get("theme")) is None:
            continue
        if missing := [field for field in _THEME_FIELDS if field not in theme]:
            hint = f"a theme has {listing(_THEME_FIELDS)}"
            yield Fault(record.key_at("theme"), f"this theme has no {listing(missing, 'or')}", hint)
        palette = theme.get("realityPalette", {})
        colours = [(record.at("theme", "realityPalette", name), palette[name]) for name in palette]
        for place, colour in _hues(world) + colours:
            if not is_colour(colour):
                yield Fault(place, f"{quote(colour)} is not a colour", 'write it as "#rrggbb"')


def _hues(world: World) -> list[tuple[Place, str]]:
    hue = world.record.get("theme", {}).get("intrusionHue", [])
    if isinstance(hue, str):
        return [(world.record.at("theme", "intrusionHue"), hue)]
    return [(world.record.at("theme", "intrusionHue", act), each) for act, each in enumerate(hue)]


@rule(
    "palette-distinct",
    "warning",
    Example(
        OTHER_WORLD,
        '"#3a93dd"  # the lighthouse has #2f8fe0',
        '"#e0832f"  # the lighthouse has #2f8fe0',
        TWO_WORLDS,
    ),
)
def palette_distinct(content: Content) -> Iterator[Fault]:
    """Two worlds whose intrusion colours are too close to tell apart at a glance.

    They must be at least 20 apart by CIE76. Where a world has a colour for each act, each one
    is compared.
    """
    hues = {world: _hues(world) for world in survey(content).worlds}
    for earlier, later in combinations(hues, 2):
        pairs = [
            (distance(theirs[1], ours[1]), theirs[0], ours[0])
            for theirs, ours in product(hues[earlier], hues[later])
            if is_colour(theirs[1]) and is_colour(ours[1])
        ]
        for apart, other, place in sorted(pairs, key=lambda pair: pair[0])[:1]:
            if apart < _LEAST_DISTANCE:
                message = f"this colour is too close to that of {quote(earlier.id)}"
                hint = f"they are {int(apart)} apart by CIE76, and need {_LEAST_DISTANCE}"
                related = [Related(other, "the other world's colour")]
                yield Fault(place, message, hint, related, mutual=True)


@rule("help-budget", "error", Example(WORLD, "  notes: []", f"  notes:\n{_NOTE}"))
def help_budget(content: Content) -> Iterator[Fault]:
    """Help with no notes or more than six, or a display entry without its name and story.

    The help screen has room for six notes. A world that has `help` needs `display` too.
    """
    for world in survey(content).worlds:
        record = world.record
        missing = [name for name in ("name", "story") if name not in record.get("display", {})]
        if missing and ("display" in record.value or "help" in record.value):
            place = record.key_at("display") if "display" in record.value else record.at()
            message = f"{quote(world.id)} has no display {' or '.join(missing)}"
            yield Fault(place, message, "`display` holds the world's `name` and `story`")
        notes = record.get("help", {}).get("notes", [])
        if "help" in record.value and not notes:
            yield Fault(record.at("help", "notes"), "this help has no notes", "write at least one")
        elif len(notes) > _MOST_NOTES:
            message = f"this help has {len(notes)} notes, and there is room for {_MOST_NOTES}"
            yield Fault(record.at("help", "notes", _MOST_NOTES), message, "join or remove some")


@rule(
    "help-covers",
    "error",
    Example(
        WORLD,
        f"  covers: [Soaked, Gull]\n  notes:\n{_NOTE}",
        f"  covers: [Soaked]\n  notes:\n{_NOTE}",
    ),
)
def help_covers(content: Content) -> Iterator[Fault]:
    """Help that leaves out a term which it `covers`, or uses one that it `avoids`.

    Terms match whole words in the notes' titles and texts, in any case, with or without a
    plural `s`.
    """
    for world in survey(content).worlds:
        record = world.record
        notes = record.get("help", {}).get("notes", [])
        texts = {
            (n, part): note[part] for n, note in enumerate(notes) for part in ("title", "text")
        }
        for index, term in enumerate(record["help"]["covers"] if notes else ()):
            if not any(_mentions(text, term) for text in texts.values()):
                message = f"no help note mentions {quote(term)}"
                yield Fault(record.at("help", "covers", index), message, "write a note about it")
        for path, text in texts.items():
            avoided = record["help"]["avoids"]
            for index in [n for n, term in enumerate(avoided) if _mentions(text, term)][:1]:
                message = f"this note says {quote(avoided[index])}, which the help must avoid"
                related = [Related(record.at("help", "avoids", index), "listed here")]
                yield Fault(record.at("help", "notes", *path), message, "reword it", related)


def _mentions(text: str, term: str) -> bool:
    words = r"\s+".join(map(re.escape, term.split()))
    return bool(re.search(rf"(?<!\w){words}s?(?!\w)", text, re.IGNORECASE))
