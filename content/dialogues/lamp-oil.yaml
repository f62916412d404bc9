id: lamp-oil
title: What the dark was like
trigger: {kind: Talk, id: party}
once: true

speakers:
  - {id: ilse, name: Ilse, portrait: lamplighter}
  - {id: pell, name: Pell, portrait: scout}

nodes:
  # A node with no text shows nothing. The first branch whose conditions hold is taken.
  - id: opening
    branches:
      - conditions: [{kind: FlagSet, id: trusted-the-orb}]
        next: went-dark
      - next: stayed-lit

  - id: went-dark
    speaker: pell
    text: I counted, you know. When the orb quit. Two hundred and six heartbeats.
    next: ask

  - id: stayed-lit
    speaker: pell
    text: You've been cranking that lamp since supper, Ilse. We're in camp. There's a fire.
    next: ask

  - id: ask
    speaker: ilse
    text: When a spell fails down there, it doesn't feel like dropping something. It feels like being interrupted.
    choices:
      - {label: "Interrupted by what?", next: listening}
      - {label: Get some sleep., next: sleep}

  - id: listening
    speaker: ilse
    text: By something that knows the next word. Don't tell Brannoch. He'd only try to sell me earplugs.

  - id: sleep
    speaker: pell
    text: I'll take first watch. Leave the light on, if it's all the same to you.
