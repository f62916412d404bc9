worldId: overgrown-mall
order: 4

signature:
  verb: prune & profit
  summary: Spores clog the deck. Play one to be rid of it, or keep them all for Bloom.
  exclusive: [DealProgressScaled]

display:
  name: Overgrown Mall
  story: >-
    The skylight broke at ten past nine. By noon the planters had reached the second floor.
    A century of neglect is arriving in one afternoon, and some of it is in your pockets.

starterDecks: [starter]
threat: Something in the Atrium

deckComposition:
  acts:
    - name: The planters
      cards:
        - {templateId: Burst Planter, count: 5}
        - {templateId: Pollen Haze, count: 1}
        - {templateId: The Garden Center, count: 2}
    - name: The food court
      cards:
        - {templateId: Pollen Haze, count: 4}
        - {templateId: Kudzu Curtain, count: 3}
        - {templateId: Something in the Atrium, count: 2}
        - {templateId: The Garden Center, count: 1}
    - name: The forest
      cards:
        - {templateId: Fountain Bloom, count: 4}
        - {templateId: Something in the Atrium, count: 4}
        - {templateId: The Walker, count: 1}

# What `lorewright simulate --check` holds this world to.
balance:
  policy: heuristic
  winRate: {min: 0.55, max: 0.85}
  lines:
    prune:
      description: Be rid of each Spore as it comes.
      play: [Spore]
    hoard:
      description: Keep every Spore, so that Bloom grows.
      keep: [Spore]

help:
  covers: [Spore, Bloom]
  notes:
    - title: Spores
      text: A Spore does nothing but take a place in your hand. Play it, for 1 energy, and it leaves the run.
    - title: Bloom
      text: Bloom deals 1 more progress for each Spore card in your hand, and hazards count too. Clear a Pollen Haze to get one.
    - title: The Garden Center
      text: Clear it to get four tools at once. Explore works well on it.
    - title: It spreads faster
      text: First Spores come when you discard, then when you wait, and at last straight into your next hand.

theme:
  intrusionHue: "#35e0a0"
  realityPalette: {paper: "#d9d6cc", wall: "#8d8f88", shadow: "#4a4e4b", ink: "#1d211f"}
  frameStyle: cracked tile, with vines in the grout
  backdrop: overgrown-mall-reality

assets:
  insetPrefix: mall-inset-
  overlay: overgrown-mall-intrusion-overlay
  cardfront: overgrown-mall-cardfront

# What this world promises, beyond the rules that hold for every world.
# `follow` goes to the records that something names; `reach` keeps going from there.
rules:
  spore-template:
    message: a Spore costs 1, does nothing, and leaves the run when played
    select: [reach: card, $.Spore]
    schema:
      properties:
        energyCost: {const: 1}
        exhaust: {const: true}
        effect: {properties: {kind: {const: None}}}
        keywords: {const: [Spore]}

  spore-source:
    - message: no starter deck holds a Spore
      select: [$.starterDecks, follow: deck, find: {templateId: Spore}]
      count: 0
    - message: Spores come from hazards, never from the player's own cards
      select: [reach: card, $.*.effect, find: {template: Spore}]
      count: 0
    - message: Spores come from hazards, never from the world itself
      select: [$.onEndOfTurnPassive, find: {template: Spore}]
      count: 0
    - message: no pool holds a Spore
      select:
        - reach: pool
        - $.*.cards[?@ == 'Spore']
      count: 0
    - message: a Spore arrives by GainCard or AddPlayerCardToTop
      select: [reach: card, find: {template: Spore}, $.kind]
      schema: {enum: [GainCard, AddPlayerCardToTop]}

  no-panic:
    message: Spore is the Mall's only junk card, so nothing here gives Panic
    select:
      - $['deckComposition', 'threat', 'onEndOfTurnPassive']  # the starter deck may keep its own
      - reach: card
      - $.Panic
    count: 0

  act-escalation:
    - message: in act 1, discarding some hazard gives a Spore
      select:
        - $.deckComposition.acts[0]
        - follow: card
        - $.*.onDiscarded
        - find: {template: Spore}
      count: {min: 1}
    - message: in act 2, some hazard gives a Spore at the end of each turn
      select:
        - $.deckComposition.acts[1]
        - follow: card
        - $.*.onEndOfTurn
        - find: {kind: GainCard, template: Spore}
      count: {min: 1}
    - message: in act 3, some hazard puts a Spore on top of the draw pile each turn
      select:
        - $.deckComposition.acts[2]
        - follow: card
        - $.*.onEndOfTurn
        - find: {kind: AddPlayerCardToTop, template: Spore}
      count: {min: 1}

  both-lines:
    message: the player can get both Pruning Shears and Bloom
    select:
      - reach: card
      - $['Pruning Shears', 'Bloom']
    count: 2
