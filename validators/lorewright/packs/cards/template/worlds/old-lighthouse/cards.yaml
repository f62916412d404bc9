worldId: old-lighthouse

cards:
  # A hazard spells out all five hooks. `lorewright validate --fix` adds the missing ones.
  Wet Stairs:
    kind: world
    cost: 1
    discardable: false
    onDraw: {kind: ApplyKeyword, keyword: Soaked, value: 1, target: self}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  Rusted Locker:
    kind: world
    cost: 2
    keywords: [Obstructed]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: GainCard, template: Boat Hook}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  Angry Gull:
    kind: world
    cost: 3
    keywords: [Creature]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: Damage, amount: 2}
    onEndOfTurn: {kind: Damage, amount: 1}

  Boat Hook:
    kind: player
    energyCost: 1
    effect: {kind: DealProgress, base: 2, bonus: {tag: Creature, amount: 1}}
