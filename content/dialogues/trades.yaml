# Each is due anyway from its fallback theme, so no player goes without the service.
- id: the-smith
  title: A professional opinion
  trigger: {kind: GearWorn, percent: 40, id: ratchet-orchard}
  speakers:
    - {id: grete, name: Grete, portrait: blacksmith}
    - {id: lead, class: $lead}
  script:
    - grete: You. Give me that. What was it?
    - lead: It's got a charm on it. It never needs sharpening.
    - grete: Thirty years I made coat hooks, because of that charm. My mother made coat hooks. Now look at it. Blunt as a bun.
      choices:
        - label: You might try to sound sorry.
          then:
            - grete: I did try. In the spring.
        - label: Can you fix it?
          then:
            - grete: Say that again. Slower. I want to remember where I was standing.
    - grete: The anvil's on its way down. I'd move.
      effects: [{kind: JoinNpc, id: blacksmith}]

- id: the-brewer
  title: The active ingredient
  trigger: {kind: CanBrew, id: ratchet-orchard}
  speakers:
    - {id: sallow, name: Mister Sallow, portrait: alchemist}
    - {id: ilse, class: lamplighter}
  script:
    - sallow: Forgive me. I smelled the fens on you from the next street. Bog myrtle, eel oil. May I confess something?
    - sallow: Last week I forgot to say the incantation over a batch of tonic. It worked. I have since not said it over eleven more.
    - ilse: Then what was the incantation for?
    - sallow: It takes four minutes. It appears that one should boil the thing for four minutes.
      choices:
        - label: We could use someone who can boil.
          then:
            - sallow: How kind. The Guild has asked for the hat back.
        - label: Try it on Pell first.
          then:
            - sallow: Oh, I have. He's the one who told me where you camp.
    - sallow: Do take one. Two myrtle, one oil, and think of anything you like.
      effects:
        - {kind: JoinNpc, id: alchemist}
        - {kind: GrantItem, id: fen-tonic}
