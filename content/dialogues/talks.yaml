- id: pell-counts
  title: What Pell counts
  trigger: {kind: Talk, id: scout}
  conditions: [{kind: NpcJoined, id: blacksmith}]
  once: true
  speakers: [{id: pell, class: scout}]
  script:
    - pell: It used to be nine hundred heartbeats between her steps. My mum got me to sleep with it. It's a thousand and forty now.
    - branches:
        - conditions: [{kind: FlagSet, id: spared-the-heron}]
          then:
            - pell: I keep thinking about that wing. If it can do that for a heron, and she's only a sort of big heron...
        - then:
            - pell: I went and rode the school lift. It's very smooth. It ticks just the way he did.
    - pell: Does she know we're here, do you think?
      choices:
        - label: She's never once rolled over.
          then:
            - pell: No. Three hundred years, and she must have wanted to. That's nice. That's horrible.
        - label: She's a machine, Pell.
          then:
            - pell: I know. I'm just not sure any more that it's an answer.

# This one and the next repeat, so everything in them is paid for or gives nothing.
- id: the-counter
  title: Brannoch's counter
  trigger: {kind: Talk, id: "npc:merchant"}
  speakers: [{id: brannoch, name: Brannoch, portrait: winchmaster}]
  script:
    - id: counter
      brannoch: Nothing here is enchanted. That used to be an apology.
      choices:
        - label: Just looking.
          then:
            - brannoch: That wears it out too.
        - label: A fen tonic. (6 coins)
          conditions: [{kind: GoldAtLeast, amount: 6}]
          effects:
            - {kind: GrantGold, amount: -6}
            - {kind: GrantItem, id: fen-tonic}
          then:
            - brannoch: Drink it or pour it on. People who've drunk it pour it on.
        - label: A blasting charge. (20 coins)
          conditions:
            - {kind: FlagSet, id: charges-on-sale}
            - {kind: GoldAtLeast, amount: 20}
          effects:
            - {kind: GrantGold, amount: -20}
            - {kind: GrantItem, id: blasting-charge}
          then:
            - brannoch: No returns. I mean that as a description.
        - label: About this lamp.
          conditions: [{kind: HasItem, id: crank-lamp}]
          then:
            - brannoch: If it's dark, turn the handle. If it's still dark, you've been eaten.
            - next: counter
        - label: Heard of anyone for hire?
          conditions: [{kind: RosterLacks, id: stoker}]
          then:
            - brannoch: There's a widow with a boiler works the cider press, out in the orchard. Keep thirty coins by, and don't haggle.
            - next: counter

- id: by-the-fire
  title: By the fire
  trigger: {kind: Talk, id: party}
  speakers:
    - {id: friend, class: $with}
  script:
    # The partner may be a heron, so they are given nothing to say.
    - friend: (moves along the log to make room)
    - branches:
        - conditions: [{kind: FlagSet, id: she-knelt}]
          then:
            - You both keep leaning for the next step. It is hard to see how anybody sleeps in a place that stays put.
        - conditions: [{kind: FlagSet, id: burned-the-yard}]
          then:
            - This fire took eleven matches. You are both oddly proud of it.
        - conditions: [{kind: FlagSet, id: charges-on-sale}]
          then:
            - Overhead, every forward window has its curtains drawn. Nobody wants to see where she is going.
        - conditions: [{kind: NpcJoined, id: alchemist}]
          then:
            - Mister Sallow made the soup. It is filthy, and a cut you had has gone.
        - then:
            - You listen together. Seven good steps, and then that one.
