# This world is about losing a parent. Nothing in it is a monster, and no card scolds the
# player for how they cope. Keep new cards small, ordinary and specific.

worldId: questions

cards:
  # ---- Act 1: the hospital. Nothing here does damage. ----

  The Long Corridor:
    kind: world
    flavor: Follow the blue line, they said. You have been following it for some time.
    insetKey: questions-inset-long-corridor
    cost: 2
    keywords: [Slow]
    discardable: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  The Waiting Room:
    kind: world
    flavor: A stranger moves her coat so that you can sit down.
    insetKey: questions-inset-waiting-room
    cost: 2
    keywords: [Obstructed]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: GainCard, template: Sit a While}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  # It cannot be sent away and it cannot be kept. Clearing it changes nothing.
  I'm Outta Here:
    kind: world
    flavor: >-
      "I'm outta here," he said, the way he did at the end of every party.
    insetKey: questions-inset-outta-here
    cost: 9
    discardable: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: DestroySelf}

  # Act 1 offers no Brace, so there is no way to be ready for this.
  The Doctor Sits Down:
    kind: world
    flavor: Until now she has always stayed standing.
    insetKey: questions-inset-doctor-sits-down
    cost: 4
    discardable: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: None}
    onEndOfTurn:
      kind: Sequence
      steps:
        - {kind: ForceDestroy, amount: 1}
        - {kind: DestroySelf}

  # ---- Act 2: the house. Denial is applied on draw, so that it can fade or be removed. ----

  # Left alone, it goes away, and is the next thing you draw.
  He's Just Running Late:
    kind: world
    flavor: A car slows outside, and you look up.
    insetKey: questions-inset-running-late
    cost: 1
    discardable: true
    onDraw: {kind: ApplyKeyword, keyword: Denial, value: 1, target: self}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: Damage, amount: 2}
    onEndOfTurn:
      kind: Sequence
      steps:
        - {kind: AddWorldCardToDeck, template: He's Just Running Late, bTop: true}
        - {kind: DestroySelf}

  The Empty Chair:
    kind: world
    flavor: You have laid his place again.
    insetKey: questions-inset-empty-chair
    cost: 3
    keywords: [Slow]
    discardable: false
    onDraw: {kind: ApplyKeyword, keyword: Denial, value: 2, target: self}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: None}
    onEndOfTurn:
      kind: KeywordGate
      keyword: Denial
      min: 2
      zone: hand
      then: {kind: Damage, amount: 1}

  One Saved Message:
    kind: world
    flavor: Eleven seconds long. It is probably about the bins.
    insetKey: questions-inset-saved-message
    cost: 2
    keywords: [Obstructed]
    discardable: true
    onDraw: {kind: ApplyKeyword, keyword: Denial, value: 1, target: self}
    onPartialClear: {kind: None}
    onCleared: {kind: GainCard, template: Say It Out Loud}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  # ---- Act 3: afterwards. One card with Anger makes every hazard cost more. ----

  Someone to Blame:
    kind: world
    flavor: The night nurse. The traffic. Him. You.
    insetKey: questions-inset-someone-to-blame
    cost: 5
    discardable: true
    onDraw: {kind: ApplyKeyword, keyword: Anger, value: 2, target: self}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: Damage, amount: 5}
    onEndOfTurn:
      kind: KeywordGate
      keyword: Anger
      min: 2
      zone: hand
      then: {kind: Damage, amount: 3}

  They Mean Well:
    kind: world
    flavor: Another casserole. Another person who says that it was his time.
    insetKey: questions-inset-they-mean-well
    cost: 1
    discardable: true
    onDraw: {kind: ApplyKeyword, keyword: Anger, value: 1, target: self}
    onPartialClear: {kind: None}
    onCleared: {kind: GainCard, template: Why}
    onDiscarded: {kind: ApplyKeyword, keyword: Anger, value: 2, target: nextWorldCard}
    onEndOfTurn: {kind: None}

  The Box in the Garage:
    kind: world
    flavor: He labelled everything, and he never threw out a single drawing of yours.
    insetKey: questions-inset-box-in-the-garage
    cost: 1
    keywords: [Obstructed]
    discardable: true
    onDraw: {kind: ApplyKeyword, keyword: Anger, value: 1, target: self}
    onPartialClear: {kind: None}
    onCleared: {kind: AddPlayerCardToTop, template: A Long Breath}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  # The name is shared on purpose with the game's progression currency, but this is an
  # ordinary card of this world, with no tie to that system. Its Denial is written on the
  # card, so it never fades, and Anger anywhere in hand adds to it. Turning away is
  # free. Facing it hurts, and spares the player much of what was still to come.
  Destiny:
    kind: world
    flavor: Not the kind that you earn and spend. The kind that was always going to come.
    insetKey: questions-inset-destiny
    cost: 3
    keywords: [Denial:2]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: Damage, amount: 2}
    onCleared: {kind: ExileTopWorldCards, amount: 5}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: Damage, amount: 1}

  # ---- Rewards ----

  Sit a While:
    kind: player
    flavor: There is nothing to do, and you do it together.
    insetKey: questions-inset-sit-a-while
    effect:
      kind: Sequence
      steps:
        - {kind: DealProgress, base: 1, bonus: {tag: Slow, amount: 1}}
        - {kind: Heal, amount: 1}

  Say It Out Loud:
    kind: player
    flavor: My dad died on Tuesday.
    insetKey: questions-inset-say-it-out-loud
    effect:
      kind: Sequence
      steps:
        - {kind: RemoveKeyword, keyword: Denial, target: hand, amount: 1}
        - {kind: DealProgress, base: 3}

  A Long Breath:
    kind: player
    flavor: It is still true afterwards. Your hands have stopped shaking.
    insetKey: questions-inset-long-breath
    effect:
      kind: Sequence
      steps:
        - {kind: RemoveKeyword, keyword: Anger, target: hand, amount: 2}
        - {kind: Draw, player: 1}

  # It hits everything in reach, and leaves some of itself behind.
  Why:
    kind: player
    flavor: You are not really asking anyone.
    insetKey: questions-inset-why
    energyCost: 1
    effect:
      kind: Sequence
      steps:
        - {kind: DealProgressAll, base: 2}
        - {kind: ApplyKeyword, keyword: Anger, value: 1, target: nextWorldCard}
