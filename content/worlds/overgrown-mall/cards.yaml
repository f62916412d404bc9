worldId: overgrown-mall

cards:
  # ---- The junk ----

  Spore:
    kind: player
    flavor: It was in your sleeve. Now it is in your pocket too.
    insetKey: mall-inset-spore
    keywords: [Spore]
    energyCost: 1
    exhaust: true
    effect: {kind: None}  # playing it is pruning it

  # ---- Hazards ----

  # Act 1 infests you when you walk away.
  Burst Planter:
    kind: world
    flavor: The ficus was plastic. This is not the ficus.
    insetKey: mall-inset-burst-planter
    cost: 2
    keywords: [Spore]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: GainCard, template: Spore}
    onEndOfTurn: {kind: None}

  # Act 2 infests you when you wait.
  Pollen Haze:
    kind: world
    flavor: The food court has weather now.
    insetKey: mall-inset-pollen-haze
    cost: 2
    keywords: [Spore]
    discardable: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: GainCard, template: Bloom}  # one Bloom is too few to hoard for
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: GainCard, template: Spore}

  Kudzu Curtain:
    kind: world
    flavor: The directory says that there is an escalator here.
    insetKey: mall-inset-kudzu-curtain
    cost: 3
    keywords: [Slow]
    discardable: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  Something in the Atrium:
    kind: world
    flavor: The palms move, and there is no wind indoors.
    insetKey: mall-inset-atrium
    cost: 4
    keywords: [Creature]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: Damage, amount: 4}
    onEndOfTurn: {kind: Damage, amount: 2}

  # Act 3 puts the Spore straight into your next hand.
  Fountain Bloom:
    kind: world
    flavor: Forty years of wishes made very good compost.
    insetKey: mall-inset-fountain-bloom
    cost: 3
    keywords: [Spore, Slow]
    discardable: false
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: None}
    onDiscarded: {kind: None}
    onEndOfTurn:
      kind: Sequence
      steps:
        - {kind: AddPlayerCardToTop, template: Spore}
        - {kind: AddWorldCardToDeck, template: Burst Planter, bTop: true}

  The Garden Center:
    kind: world
    flavor: The one shop that was ready for this.
    insetKey: mall-inset-garden-center
    cost: 4
    keywords: [Obstructed]
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared:
      kind: Sequence
      steps:
        - {kind: GainCard, template: Pruning Shears}
        - {kind: GainCard, template: Machete}
        - {kind: GainCard, template: Weed Killer}
        - {kind: GainCard, template: Bloom}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}

  # ---- Rewards: cut the growth back, or let it work for you ----

  Pruning Shears:
    kind: player
    flavor: Cut just above the bud.
    insetKey: mall-inset-pruning-shears
    effect:
      kind: Sequence
      steps:
        - {kind: DestroyCardInHand, min: 1, max: 1}
        - {kind: GainEnergy, amount: 1}

  Machete:
    kind: player
    flavor: Still wearing its price tag.
    insetKey: mall-inset-machete
    energyCost: 1
    effect: {kind: DealProgress, base: 1, bonus: {tag: Creature, amount: 3}}

  Weed Killer:
    kind: player
    flavor: Enough for one patio.
    insetKey: mall-inset-weed-killer
    energyCost: 1
    exhaust: true
    effect: {kind: DealProgressAll, base: 1}

  Bloom:
    kind: player
    flavor: You stop brushing them off.
    insetKey: mall-inset-bloom
    effect:
      kind: DealProgressScaled
      base: 1
      per: {kind: KeywordInHand, keyword: Spore}
      amount: 1
