"""What the rules' examples share. They are passages of the pack's template."""

WORLD = "content/worlds/old-lighthouse/world.yaml"
CARDS = "content/worlds/old-lighthouse/cards.yaml"
KEYWORDS = "content/shared/keywords.yaml"

OTHER_WORLD = "content/worlds/dry-dock/world.yaml"
OTHER_CARDS = "content/worlds/dry-dock/cards.yaml"

# For the rules that compare two worlds.
TWO_WORLDS = {
    OTHER_WORLD: """\
worldId: dry-dock
signature: {verb: salvage, exclusive: [DealProgressAll]}
starterDecks: [starter]
threat: Loose Cargo
deckComposition:
  acts:
    - cards: [{templateId: Loose Cargo}]
    - cards: [{templateId: Loose Cargo}]
    - cards: [{templateId: The Walker}]
theme:
  intrusionHue: "#e0832f"  # the lighthouse has #2f8fe0
  realityPalette: {ink: "#222"}
  frameStyle: riveted steel
  backdrop: dock-backdrop
""",
    OTHER_CARDS: """\
worldId: dry-dock
cards:
  Loose Cargo:
    kind: world
    cost: 2
    keywords: [Creature]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: GainCard, template: Crowbar}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}
  Crowbar:
    kind: player
    energyCost: 1
    effect: {kind: DealProgressAll, base: 2}
""",
}

WITH_ART = {
    **TWO_WORLDS,
    OTHER_WORLD: TWO_WORLDS[OTHER_WORLD]
    + "assets: {insetPrefix: dock-, overlay: dock-overlay, cardfront: dock-cardfront}\n",
    OTHER_CARDS: TWO_WORLDS[OTHER_CARDS]
    .replace("Cargo:\n", "Cargo:\n    insetKey: dock-cargo\n")
    .replace("Crowbar:\n", "Crowbar:\n    insetKey: dock-crowbar\n"),
    **{
        f"content/worlds/dry-dock/art/dock-{name}.svg": "<svg/>"
        for name in ("backdrop", "overlay", "cardfront", "cargo", "crowbar")
    },
}
