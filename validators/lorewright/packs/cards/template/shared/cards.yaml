# Cards that every world may use. This file has no `worldId`.

cards:
  Explore:
    kind: player
    effect: {kind: DealProgress, base: 1, bonus: {tag: Obstructed, amount: 1}}

  Med Kit:
    kind: player
    effect: {kind: Heal, amount: 2}

  # Every world ends the same way: The Walker leads to the Door, and clearing the Door wins.
  The Walker:
    kind: world
    cost: 10
    discardable: true
    canExile: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: AddPlayerCardToTop, template: Summon Door}
    onDiscarded: {kind: AddWorldCardToDeck, template: Door}
    onEndOfTurn: {kind: None}

  Summon Door:
    kind: player
    energyCost: 6
    effect: {kind: AddWorldCardToDeck, template: Door}

  Door:
    kind: world
    cost: 4
    keywords: [Obstructed]
    discardable: false
    canExile: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: SurviveWorld}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: AddThreatToWorldDeck}
