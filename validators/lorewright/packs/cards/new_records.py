"""What `lorewright new` writes for the pack's kinds."""

import colorsys
import re
from itertools import count

from lorewright.api import Content, Draft, RefusalError, numbered, quote, to_yaml_line
from lorewright.packs.cards.colours import distance, is_colour
from lorewright.packs.cards.survey import EXIT_CARDS, WALKER

_CARD = """\
# A card that the player plays. Put it in a deck, or have another card give it.
# A hazard has `kind: world`, a `cost`, `discardable` and five hooks instead.
kind: player
energyCost: 1
effect: {kind: DealProgress, base: 2}  # Sequence joins several effects.
"""
_KEYWORD = """\
# A card carries it in `keywords`, as `Name` or `Name:N`.
description: What it means to the player.
# To make each point cost 1 more to clear:
# tax: {kind: ClearCostPerSelfKeyword}
"""
_WORLD = """\
worldId: {written_id}

# What the player does here, and in no other world.
signature:
  verb: {verb}

display:
  name: {title}
  story: Say in two lines where the player is, and what has gone wrong.

starterDecks: [{deck}]
# The Door adds this hazard at the end of each turn.
threat: {threat}

# Three acts, drawn in order. The Walker comes last, and leads to the way out.
deckComposition:
  acts:
    - cards:
        - {{templateId: {clutter}, count: 4}}
        - {{templateId: {cache}, count: 2}}
    - cards:
        - {{templateId: {clutter}, count: 3}}
        - {{templateId: {threat}, count: 2}}
    - cards:
        - {{templateId: {threat}, count: 3}}
        - {{templateId: The Walker, count: 1}}

help:
  notes:
    - {{title: Caches, text: Clear one to get a tool.}}

# The hue must stand apart from those of the other worlds.
theme:
  intrusionHue: "{hue}"
  realityPalette: {{paper: "#dcd9d2", ink: "#22262a"}}
  frameStyle: plain
  backdrop: {id}-backdrop

# The pictures in `art` are placeholders.
assets:
  insetPrefix: {id}-inset-
  overlay: {id}-overlay
  cardfront: {id}-cardfront

# What `lorewright simulate --check` holds this world to:
# balance:
#   winRate: {{min: 0.5, max: 0.9}}
"""
_HAZARD = """\
  {name}:
    kind: world
    cost: {cost}
    discardable: {discardable}
    onDraw: {{kind: None}}
    onPartialClear: {{kind: None}}
    onCleared: {cleared}
    onDiscarded: {discarded}
    onEndOfTurn: {ending}
"""
_TOOL = """\
  # A reward must differ from those of the other worlds, in its cost or its effect.
  {name}:
    kind: player
    energyCost: 1
    effect:
      kind: Sequence
      steps: [{{kind: DealProgress, base: 2}}, {{kind: Heal, amount: {heals}}}]
"""
_PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 80">\n'
    '  <rect width="120" height="80" fill="{hue}" fill-opacity="0.3"/>\n'
    "</svg>\n"
)
_IDLE = "{kind: None}"
_ROLES = ("clutter", "cache", "threat", "tool")


def draft(content: Content, kind: str, name: str) -> Draft | None:
    if kind == "world":
        return _world(content, name)
    text = {"card": _CARD, "keyword": _KEYWORD}.get(kind)
    cards = [each for each in content.records("card") if each["kind"] == "player"]
    if cards and kind == "deck":
        entry = f"{{templateId: {to_yaml_line(cards[0].id)}, count: 10}}"
        return Draft(
            f"# A starter deck. A world names it in `starterDecks`.\ncards:\n  - {entry}\n"
        )
    if cards and kind == "pool":
        text = "# The player cards that an effect with this `setId` picks from.\n"
        text += f"cards: [{to_yaml_line(cards[0].id)}]\n"
    return Draft(text, _shared_file(content, kind)) if text else None


def _shared_file(content: Content, kind: str) -> str:
    found = (re.search(r"(?:^|/)(shared/.*)", each.file) for each in content.shelves[kind].records)
    return next((each[1] for each in found if each), f"shared/{kind}s.yaml")


def _world(content: Content, name: str) -> Draft:
    if not re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)*", name):
        raise RefusalError(
            f"a world's id is lower-case words joined by `-`, and {quote(name)} is not"
        )
    title, hue = name.replace("-", " ").title(), _free_hue(content)
    cards = {role: _free_id(content, f"{title} {role.title()}") for role in _ROLES}
    decks = [str(each.id) for each in content.records("deck")]
    deck = "starter" if "starter" in decks or not decks else decks[0]
    text = _WORLD.format(
        id=name,
        written_id=to_yaml_line(name),
        verb=f"explore {name}",
        title=to_yaml_line(title),
        deck=to_yaml_line(deck),
        hue=hue,
        **cards,
    )
    folder = f"worlds/{name}"
    beside = {f"{folder}/cards.yaml": _own_cards(content, name, cards)}
    for stem in ("backdrop", "overlay", "cardfront", *(f"inset-{role}" for role in _ROLES)):
        beside[f"{folder}/art/{name}-{stem}.svg"] = _PICTURE.format(hue=hue)
    if not any(content.may_exist("card", each) for each in EXIT_CARDS):
        beside["shared/cards/way-out.yaml"] = _way_out()
    if not decks:
        search = _free_id(content, "Search")
        card = f"  {search}:\n    kind: player\n    effect: {{kind: DealProgress, base: 1}}\n"
        beside["shared/cards/starter.yaml"] = f"cards:\n{card}"
        beside["decks/starter.yaml"] = f"cards:\n  - {{templateId: {search}, count: 10}}\n"
    return Draft(text, f"{folder}/world.yaml", beside)


def _hazard(name: str, cost: int, discardable: bool = True, **hooks: str) -> str:
    hooks = dict.fromkeys(("cleared", "discarded", "ending"), _IDLE) | hooks
    return _HAZARD.format(name=name, cost=cost, discardable=str(discardable).lower(), **hooks)


def _own_cards(content: Content, world: str, names: dict[str, str]) -> str:
    sequences = [card.get("effect", {}).get("steps", ()) for card in content.records("card")]
    taken = {steps[1].get("amount") for steps in sequences if len(steps) == 2}
    harm = "{kind: Damage, amount: 1}"
    cards = {
        "clutter": _hazard(names["clutter"], 1, discarded=harm),
        "cache": _hazard(
            names["cache"], 2, cleared=f"{{kind: GainCard, template: {names['tool']}}}"
        ),
        "threat": _hazard(names["threat"], 3, discarded=harm, ending=harm),
        "tool": _TOOL.format(name=names["tool"], heals=next(n for n in count(1) if n not in taken)),
    }
    body = "\n".join(f"{text}    insetKey: {world}-inset-{role}\n" for role, text in cards.items())
    note = "  # A hazard has a `cost` to clear, and spells out all five hooks.\n"
    return f"worldId: {to_yaml_line(world)}\n\ncards:\n{note}{body}"


def _way_out() -> str:
    door = "{kind: AddWorldCardToDeck, template: Door}"
    cards = [
        _hazard(WALKER, 10, cleared=door, discarded=door),
        _hazard(
            "Door", 4, False, cleared="{kind: SurviveWorld}", ending="{kind: AddThreatToWorldDeck}"
        ),
    ]
    return "# Every world ends in the same way. Clearing the Door wins.\ncards:\n" + "\n".join(
        cards
    )


def _free_id(content: Content, name: str) -> str:
    return next(each for each in numbered(name, " ") if each not in content.shelves["card"].ids)


def _free_hue(content: Content) -> str:
    hues = [world.get("theme", {}).get("intrusionHue", []) for world in content.records("world")]
    used = [each for hue in hues for each in ([hue] if isinstance(hue, str) else hue)]
    colours = [
        "#"
        + "".join(
            f"{round(255 * part):02x}" for part in colorsys.hsv_to_rgb(step / 24, 0.75, light)
        )
        for light in (0.9, 0.6)
        for step in range(24)
    ]
    return max(
        colours,
        key=lambda colour: min((distance(colour, e) for e in used if is_colour(e)), default=0),
    )
