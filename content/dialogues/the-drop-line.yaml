id: the-drop-line
title: The drop line
trigger: {kind: ThemeStart, id: mireholt-fens}

speakers:
  - {id: brannoch, name: Brannoch, portrait: winchmaster}
  - {id: ilse, name: Ilse, portrait: lamplighter}

nodes:
  - id: brief
    speaker: brannoch
    text: The Longmother's foot comes down in ten minutes. You go down with it. She lifts it at dusk, with or without you.
    next: orb

  - id: orb
    speaker: ilse
    text: Then somebody else had better bring a light. My orb went out twice this morning, and we aren't even on the ground.
    next: offer

  - id: offer
    speaker: brannoch
    text: I have a crank lamp. It's ugly, it's heavy, and the plague has never heard of it. Twelve coins.
    choices:
      - label: Buy the lamp.
        conditions: [{kind: GoldAtLeast, amount: 12}]
        effects:
          - {kind: GrantGold, amount: -12}
          - {kind: GrantItem, id: crank-lamp}
        next: bought
      - label: Ilse's orb has never let us down.
        effects: [{kind: SetFlag, id: trusted-the-orb}]
        next: trusted

  - id: bought
    speaker: ilse
    text: Nine years of study, replaced by a handle. No, you were right to. Give it here, I'll turn it.
    next: go

  - id: trusted
    speaker: ilse
    text: That is kind, and as of this morning untrue. Stay close to me.
    next: go

  - id: go
    speaker: brannoch
    text: Clip on. If anything down there is half grown and half built, bring me the built half.
