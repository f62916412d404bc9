id: the-gate
title: At the gate
trigger: {kind: ThemeStart, id: foothills}

# A portrait is the stem of a file in `portraits`.
speakers:
  - {id: keeper, name: Gatekeeper, portrait: gatekeeper}

# The dialogue opens at its first node, and ends wherever there is no `next`.
nodes:
  - id: halt
    speaker: keeper
    text: Five coins, or a good reason.
    choices:
      - label: Pay.
        conditions: [{kind: GoldAtLeast, amount: 5}]
        effects: [{kind: GrantGold, amount: -5}]
        next: opened
      - label: It is starting to rain.
        next: rain

  - id: rain
    speaker: keeper
    text: So it is. That will do.
    next: opened

  - id: opened
    text: The gate swings wide.
