# Cards that every world may use and none may redefine. This file has no `worldId`.

cards:
  # ---- What the player starts with ----

  Explore:
    kind: player
    insetKey: inset-explore
    effect: {kind: DealProgress, base: 1, bonus: {tag: Obstructed, amount: 1}}

  Sprint:
    kind: player
    insetKey: inset-sprint
    energyCost: 1
    effect:
      kind: Modal
      branches:
        - {kind: Draw, player: 3, world: 1}
        - {kind: DealProgress, base: 0, bonus: {tag: Slow, amount: 3}}

  Barricade:
    kind: player
    insetKey: inset-barricade
    energyCost: 1
    effect:
      kind: Sequence
      steps:
        - {kind: DealProgress, base: 1}
        - {kind: ReturnWorldCards, min: 0, max: 3}

  Med Kit:
    kind: player
    insetKey: inset-med-kit
    effect: {kind: Heal, amount: 2}

  Panic:
    kind: player
    insetKey: inset-panic
    effect:
      kind: Sequence
      steps:
        - {kind: ReturnWorldCards, min: 1, max: 4}
        - {kind: Draw, world: 1}

  Adrenaline:
    kind: player
    insetKey: inset-adrenaline
    effect:
      kind: Sequence
      steps:
        - {kind: DiscardThenDraw, player: 2}
        - {kind: GainEnergy, amount: 2}

  # ---- The way out: The Walker leads to the Door, and clearing the Door wins ----

  The Walker:
    kind: world
    insetKey: inset-walker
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
    insetKey: inset-summon-door
    energyCost: 6
    effect: {kind: AddWorldCardToDeck, template: Door}

  Door:
    kind: world
    insetKey: inset-door
    cost: 4
    keywords: [Obstructed]
    discardable: false
    canExile: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: SurviveWorld}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: AddThreatToWorldDeck}
