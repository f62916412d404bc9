# These have no trigger: `recruits.yaml` names them. They can be replayed, so they give nothing.
- id: maud-bleeding
  speakers: [{id: maud, class: bellringer}]
  script:
    - maud: CAN'T STOP, DEAR, I'M HOLDING MY LEG SHUT. IF YOU'VE A DOCTOR, SEND HIM BEFORE THE WALL OFFERS AGAIN.

- id: maud-mended
  speakers:
    - {id: maud, class: bellringer}
    - {id: lead, class: $lead}
  script:
    - maud: THAT'S BETTER. FORTY YEARS I RANG THAT BELL, AND THEY SAY IT AFFECTS THE HEARING.
    - lead: Where are the other sisters?
    - maud: IT ASKED WHO WAS POORLY, AND THEY ALL ANSWERED. I THOUGHT IT SAID "WHO'S FOR BARLEY". THEY'RE THE ORGAN NOW.
      choices:
        - label: Come with us, Sister.
          then:
            - maud: I'LL BRING THE SMALL BELL. YOU WON'T KNOW I'M THERE.
        - label: We need to move quietly.
          effects: [{kind: DeclineRecruit}]
          then:
            - maud: QUITE RIGHT. I'LL STAY A BIT, THEN. THEY STILL DO EVENSONG, IF SOMEONE PUMPS.

- id: teague-unimpressed
  speakers: [{id: teague, class: poacher}]
  script:
    - teague: Don't know you. Get the far side of one of these things while I'm this side, and I will.

- id: teague-impressed
  speakers: [{id: teague, class: poacher}]
  script:
    - teague: You went left when I went right. Had a dog could do that.
    - teague: Poached this orchard twenty years. Then the keeper got the graft, and now he's a gate. No sport in it.
    - teague: Saw a brass heron trailing you. Missed it twice. Tell it no hard feelings.
      conditions: [{kind: FlagSet, id: spared-the-heron}]
    - teague: Anything up there I'm not allowed to take?
      choices:
        - label: Almost everything.
          then:
            - teague: I'll get my coat.
        - label: No, we share it all out fairly.
          effects: [{kind: DeclineRecruit}]
          then:
            - teague: Sounds bleak. Ask again if you get some rules.

- id: abara-no-credit
  speakers: [{id: abara, class: stoker}]
  script:
    - abara: Thirty coins, my love, and I can hear from here that you haven't got them. Gerald doesn't run on goodwill. We tried.

- id: abara-terms
  speakers:
    - {id: abara, class: stoker}
    - {id: lead, class: $lead}
  script:
    - A boiler on two legs is standing in the cider vat. A small woman opens a door in it.
    - abara: This is Gerald. I named him for my husband, who was also warm and went off without warning.
    - lead: The graft hasn't touched him.
    - abara: It had a look. It couldn't find anything to do. That's maintenance, my love, and it's thirty coins.
      choices:
        - label: You're both hired.
          then:
            - abara: Mind your feet. He's affectionate.
        - label: Would you take twenty?
          effects: [{kind: DeclineRecruit}]
          then:
            - abara: For twenty you may go on looking at him.
