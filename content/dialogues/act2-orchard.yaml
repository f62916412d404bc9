- id: the-man-in-the-tree
  title: The man in the tree
  trigger: {kind: ThemeStart, id: ratchet-orchard}
  speakers:
    - {id: stranger, class: $recruit}
    - {id: lead, class: $lead}
    - {id: pell, class: scout}
  script:
    - stranger: Good morning! Don't touch the ladder. It was a walking stick when I leaned it there.
    - lead: How long have you been up that tree?
    - stranger: Six days. County Survey. There's no county any more, but nobody has written to tell me to stop.
    - id: questions
      stranger: I have been taking notes, if anyone would care to be the first to ask.
      choices:
        - label: Come down, and bring the notes.
        - label: What has it been doing?
          conditions: [{kind: FlagNotSet, id: read-the-survey}]
          effects: [{kind: SetFlag, id: read-the-survey}]
          then:
            - stranger: Four thousand and twelve cases, and it has never once touched a sound tree. Only the cracked, the cankered and the old.
            - pell: It turned a pig into a sort of wheelbarrow.
            - stranger: The pig had a bad leg. I don't say it's good at it. I say it has never been told when to stop.
            - next: questions
        - label: Why does it follow us?
          conditions: [{kind: FlagSet, id: read-the-survey}]
          then:
            - stranger: Well, what's the largest cracked thing you can think of?
            - A mile up, the third leg on the left groans like a barn door.
            - pell: Oh.
    - stranger: Vetch, by the way. I can't fight, but I can tell you exactly how far away they are.
      effects: [{kind: JoinHero, id: surveyor, role: Support}]

- id: tuesday
  title: Tuesday
  trigger: {kind: StageCleared, id: windfall-rows}
  conditions: [{kind: FlagSet, id: spared-the-heron}]
  backdrop: ratchet-orchard
  speakers:
    - {id: pell, class: scout}
    - {id: dagny, class: rigger}
    - {id: heron, class: heron}
  script:
    - dagny: Something's been following us since the fens. It's behind that tree, on one leg, thinking it's a smaller tree.
    - pell: Tuesday!
    - A brass runner noses out of the grass, finds the heron's good wing, and begins to measure it.
    - heron: Hesh.
    - The runner stops. It makes a small mark, like a tick in a margin, and goes away.
    - pell: What was that? What did you say to it?
    - dagny: Half a bird, and it's kept the other half all this way. I'd say that was "enough".
      effects:
        - {kind: SetFlag, id: learned-enough}
        - {kind: RecruitHero, id: heron}
    - dagny: It can come. It's not getting a share.
