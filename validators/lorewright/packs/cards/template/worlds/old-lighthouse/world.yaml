worldId: old-lighthouse

signature:
  verb: climb

display:
  name: Old Lighthouse
  story: The sea is coming up the stairs behind you.

starterDecks: [starter]
threat: Angry Gull

deckComposition:
  acts:
    - cards:
        - {templateId: Wet Stairs, count: 3}
        - {templateId: Rusted Locker, count: 2}
    - cards:
        - {templateId: Wet Stairs, count: 4}
        - {templateId: Angry Gull, count: 2}
    - cards:
        - {templateId: Angry Gull, count: 4}
        - {templateId: The Walker, count: 1}

help:
  covers: [Soaked]
  notes:
    - {title: Wet Stairs, text: They arrive Soaked and dry out in a turn.}

theme:
  intrusionHue: "#2f8fe0"
  realityPalette: {paper: "#dcd9d2", ink: "#22262a"}
  frameStyle: salt-stained brass
  backdrop: lighthouse-backdrop

# What `lorewright simulate --check` holds this world to.
balance:
  winRate: {min: 0.4, max: 1}
  lines:
    equip: {clear: [Rusted Locker]}

# This world's own rules. Try putting an Angry Gull in act 1.
rules:
  early-gull:
    message: the gulls leave act 1 alone
    select:
      - $.deckComposition.acts[0]
      - find: {templateId: Angry Gull}
    count: 0
