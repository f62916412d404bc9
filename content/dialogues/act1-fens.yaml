- id: the-built-half
  title: The built half
  trigger: {kind: StageCleared, id: reed-beds}
  backdrop: mireholt-fens
  speakers:
    - {id: brannoch, name: Brannoch, portrait: winchmaster}
    - {id: pell, class: scout}
    - {id: osk, class: bonesetter}
    - {id: lead, class: $lead}
  script:
    - brannoch: Fifteen for the scrap. I've put a counter across the winch house door, so you can hand it straight back.
      effects:
        - {kind: GrantGold, amount: 15}
        - {kind: JoinNpc, id: merchant}
    - brannoch: Pell. Your coat is ticking.
    - pell: It's a cold coat.
    - A heron puts its head out of his collar. One wing is feathers. The other is forty brass leaves, beautifully fitted.
    - osk: That wing was broken in two places, and somebody has set it. I wouldn't have used rivets, but I can't fault the angle.
      conditions: [{kind: RosterHas, id: bonesetter}]
    - pell: It didn't go for us like the others. It just stood there, looking at my bad tooth.
    - brannoch: There's a spring in that bird would run the school lift for a year. The little ones are doing ninety stairs. Twenty-five coins.
      choices:
        - label: Let it go, Pell.
          effects: [{kind: SetFlag, id: spared-the-heron}]
          then:
            - lead: It's half grown. You only asked for the built half, and they don't come apart.
            - brannoch: Everything comes apart. But I'll not argue with the people I lower on ropes.
            - The heron drops over the rail, falls a long way, and remembers.
        - label: Give him the bird, Pell.
          effects: [{kind: GrantGold, amount: 25}]
          then:
            - It does not struggle. It holds out the wing, as if it has been through this before and it helped.
            - pell: I'd been going to call it Tuesday.
            - brannoch: I'll put that on the lift.

- id: the-next-word
  title: The next word
  trigger: {kind: StageCleared, id: drowned-chapel}
  backdrop: mireholt-fens
  speakers:
    - {id: ilse, class: lamplighter}
    - {id: dagny, class: rigger}
    - {id: graft, name: The graft, portrait: graft}
  script:
    - The way out is through the crypt. There are fifteen coins in the poor box, and no poor.
    - effects: [{kind: GrantGold, amount: 15}]
      branches:
        - conditions: [{kind: FlagSet, id: trusted-the-orb}]
          then:
            - ilse: No lamp, so it's me again. Oru ven, oru tal, oru...
        - then:
            - dagny: Lamp's full of fen. Give me a minute.
            - ilse: A minute! Allow me. Oru ven, oru tal, oru...
    - graft: ...SETH. LIGHT REQUESTED. WHO IS ASKING, PLEASE.
      effects: [{kind: HostCommand, id: dim-lights, args: [0.2]}]
    - ilse: There. You heard it too. You asked me once what was interrupting, and I've felt less mad ever since.
      conditions: [{kind: FlagSet, id: asked-ilse}]
    - dagny: That came out of the wall.
    - ilse: It has better pronunciation than my tutor. Dagny, I don't think my spells are failing. I think somebody has started picking up.
      choices:
        - label: Answer it.
          effects:
            - {kind: SetFlag, id: answered-the-graft}
            - {kind: SetFlag, id: keeping-it-quiet}
          then:
            - ilse: Ilse Marrow. Lamplighter, second class.
            - graft: THANK YOU, SECOND CLASS. YOU ARE LATE. PLEASE KEEP STILL.
            - Every lamp in the crypt comes on. So does a thin brass thread, under the skin of her wrist.
            - ilse: It doesn't hurt. Actually, that wrist has always clicked, and now it doesn't. Nobody upstairs hears of this.
        - label: Not another word. Run.
          then:
            - dagny: Hand on my belt. Forty steps, and I counted them coming in.
            - graft: WE DID NOT CATCH THAT. WE WILL COME TO YOU.
