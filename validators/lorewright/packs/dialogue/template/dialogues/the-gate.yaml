id: the-gate
title: At the gate
trigger: {kind: ThemeStart, id: foothills}

# A portrait is the stem of a file in `portraits`.
speakers:
  - {id: keeper, name: Gatekeeper, portrait: gatekeeper}

# Each step follows the last. After a choice, the script goes on below it.
script:
  - keeper: Five coins, or a good reason.
    choices:
      - label: Pay.
        conditions: [{kind: GoldAtLeast, amount: 5}]
        effects: [{kind: GrantGold, amount: -5}]
      - label: It is starting to rain.
        then:
          - keeper: So it is. That will do.
  - The gate swings wide.
