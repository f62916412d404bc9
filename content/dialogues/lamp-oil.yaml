id: lamp-oil
title: What the dark was like
trigger: {kind: Talk, id: party}
# Brannoch opens shop after the first drop, which is what they are talking about.
conditions: [{kind: NpcJoined, id: merchant}]
once: true

speakers:
  - {id: ilse, class: lamplighter}
  - {id: pell, class: scout}

script:
  # The first branch whose conditions hold is taken.
  - branches:
      - conditions: [{kind: FlagSet, id: trusted-the-orb}]
        then:
          - pell: I counted, you know. When the orb quit. Two hundred and six heartbeats.
      - then:
          - pell: You've been cranking that lamp since supper, Ilse. We're in camp. There's a fire.
  - ilse: When a spell fails down there, it doesn't feel like dropping something. It feels like being interrupted.
    choices:
      - label: Interrupted by what?
        effects: [{kind: SetFlag, id: asked-ilse}]
        then:
          - ilse: By something that knows the next word. Don't tell Brannoch. He'd only try to sell me earplugs.
      - label: Get some sleep.
        then:
          - pell: I'll take first watch. Leave the light on, if it's all the same to you.
