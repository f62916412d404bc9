version: 1
packs: [cards, dialogue, dungeon, dive, ledger]
content: content

rules:
  # The cards pack allows a bare world. The ones that ship here are finished.
  unfinished-world:
    kind: world
    schema: {required: [signature, display, help, theme, assets]}
    message: a world here ships with its signature, display entry, help, theme and art
