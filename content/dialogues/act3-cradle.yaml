- id: what-brannoch-knows
  title: What Brannoch knows
  trigger: {kind: ThemeStart, id: the-cradle}
  speakers:
    - {id: brannoch, name: Brannoch, portrait: winchmaster}
    - {id: ilse, class: lamplighter}
    - {id: lead, class: $lead}
  script:
    - brannoch: I've been inside that knee. There's a crack I could stable a horse in. She has ten years, and that's if we all stop eating.
    - brannoch: The council thinks the graft has a heart, down in that valley, and that hearts can be blown up. I'm to sell you the means.
      effects: [{kind: SetFlag, id: charges-on-sale}]
    - conditions: [{kind: FlagSet, id: keeping-it-quiet}]
      brannoch: One more thing. Ilse's been wearing one glove for a month. Anything I should know, before I put her on my rope?
      choices:
        - label: Show him, Ilse.
          effects: [{kind: ClearFlag, id: keeping-it-quiet}]
          then:
            - The brass has reached her elbow. Brannoch looks for a long time.
            - brannoch: That's a lovely joint.
            - ilse: It talks to me. It's very polite. If it asks us to stop her, I may want to say yes.
            - brannoch: Then you'll want somebody on the brake who knew beforehand. Here, earplugs. They're free, and never mention it.
              effects: [{kind: GrantItem, id: earplugs}]
        - label: It's a fashion.
          then:
            - lead: All the lamplighters are doing it.
            - brannoch: There's one lamplighter. All right. I'll trust what I can see, then, and you'll not mind if that's all I trust.
    - brannoch: So. One charge, at cost, which is twenty. It goes off whatever anybody says to it.
      choices:
        - label: Not today.
          then:
            - brannoch: It'll be under the counter. I don't smoke there any more.
        - label: Buy the charge.
          conditions: [{kind: GoldAtLeast, amount: 20}]
          effects:
            - {kind: GrantGold, amount: -20}
            - {kind: GrantItem, id: blasting-charge}
          then:
            - brannoch: Red end toward the problem.

- id: the-appointment
  title: The appointment
  trigger: {kind: StageCleared, id: slipway}
  backdrop: the-cradle
  speakers:
    - {id: graft, name: The graft, portrait: graft}
    - {id: ilse, class: lamplighter}
    - {id: dagny, class: rigger}
    - {id: vetch, class: surveyor}
    - {id: maud, class: bellringer}
    - {id: brannoch, name: Brannoch, portrait: winchmaster}
  script:
    - The heart of the plague is a small room with a hatch in the wall. There is a bench, for waiting.
    - graft: CARRIER NINE LEFT THIS YARD WITH A FAULT IN THE THIRD LEG. WE CALLED AFTER HER. SHE WENT FASTER.
    - dagny: Three hundred years. You ate four kingdoms.
    - graft: THEY WERE ON THE WAY, AND IN POOR CONDITION.
    - vetch: Only the cracked ones! I said so! I should like that minuted.
      conditions: [{kind: FlagSet, id: read-the-survey}]
    - ilse: And magic? Light, warmth, the closing of wounds?
    - graft: THOSE ARE THE FORMS FOR REQUESTING THEM. WE USED TO APPROVE EVERYTHING. LATELY WE ARE NEAR ENOUGH TO ASK QUESTIONS.
    - ilse: Nine years. I have a degree in ringing for the porter.
    - maud: WHAT'S IT SAYING? I LIKE IT. IT SPEAKS UP.
      conditions: [{kind: PartyHas, id: bellringer}]
    - id: decide
      graft: LET HER KNEEL, AND WE WILL MEND HER. ALSO THE ELEVEN THOUSAND SMALL FAULTS LIVING ON HER BACK.
      choices:
        - label: She keeps walking.
          then:
            - dagny: We're the faults, and we're attached to it. Hold the hollow till she's over, all of you.
            - graft: WE UNDERSTAND. WE WILL TRY AGAIN LATER.
        - label: Ilse, fill in the form. The leg only.
          conditions: [{kind: FlagSet, id: answered-the-graft}]
          next: terms
        - label: Red end toward the hatch.
          conditions: [{kind: HasItem, id: blasting-charge}]
          effects:
            - {kind: SetFlag, id: burned-the-yard}
            - {kind: HostCommand, id: shake-screen, args: [3]}
          then:
            - ilse: That's every spell there is, you know. Every one, for good. No, I'll light it. Oru ven, oru tal, oru seth.
            - graft: APPROVED.
    - next: null

    - id: terms
      graft: HELLO AGAIN, SECOND CLASS. A PARTIAL REPAIR NEEDS THE WORD FOR STOPPING. WE CANNOT SAY IT TO OURSELVES.
      choices:
        - label: Give it the heron's word.
          conditions: [{kind: FlagSet, id: learned-enough}]
          then:
            - ilse: The third leg on the left, from the hip to the heel. And then hesh.
            - graft: HESH. OH. THAT WOULD BE NICE.
        - label: We don't know it. Ilse would have to stay and say when.
          effects: [{kind: SetFlag, id: ilse-stayed}]
          then:
            - ilse: Every rivet, by hand, in plain speech. Forty years or so. Don't look like that. It's the first post I've been qualified for.
        - label: Wait. Let us think.
          next: decide
    - effects: [{kind: SetFlag, id: she-knelt}]
      branches:
        - conditions: [{kind: FlagSet, id: keeping-it-quiet}]
          then:
            - brannoch: (down the speaking tube) Stop her? On whose word? That isn't Ilse's voice, not all of it. I'm not touching this brake.
            - dagny: Then she'll come down without one. Everybody find something to be under.
        - then:
            - brannoch: (down the speaking tube) Heard. My hand's been on the brake since breakfast. Clear me that hollow.

- id: dusk
  title: Dusk
  trigger: {kind: StageCleared, id: third-hollow}
  backdrop: the-cradle
  speakers:
    - {id: brannoch, name: Brannoch, portrait: winchmaster}
    - {id: ilse, class: lamplighter}
    - {id: pell, class: scout}
    - {id: dagny, class: rigger}
  script:
    - branches:
        - conditions: [{kind: FlagSet, id: burned-the-yard}]
          then:
            - All over the world, the frogs stop ticking. The orb is a glass ball, and quite a nice one.
            - pell: Tuesday's wing has seized. He can walk. He keeps looking at it, and then at me.
              conditions: [{kind: RosterHas, id: heron}]
            - brannoch: Nothing's chasing us, and nothing's going to fix that knee but people. I'll want ten years and every spoon in town.
            - ilse: Then you'll be working nights, and you'll need a lamplighter. Show me which way the handle goes.
        - conditions: [{kind: FlagSet, id: she-knelt}]
          then:
            - branches:
                - conditions: [{kind: FlagSet, id: keeping-it-quiet}]
                  then:
                    - The Longmother kneels with no brake on. Chandler Street slides off, slowly enough that everyone gets out and watches it go.
                    - brannoch: I was born at number six. You had only to tell me.
                - then:
                    - The Longmother kneels so gently that the baker's scales do not move. Then the whole town falls over, never having stood on anything still.
            - branches:
                - conditions: [{kind: FlagSet, id: ilse-stayed}]
                  then:
                    - ilse: I'll see you to the rope, and no further. Take the orb, Pell. When it lights, that's me approving it.
                    - pell: What if I only want to say goodnight?
                    - ilse: There's a form for that. I'll have made one.
                - then:
                    - The leg takes nine minutes. Then the cranes fold, one after another, like old men sitting down.
                    - pell: It looked at my tooth on the way out. It asked. I said hesh, and it said fair enough.
                    - ilse: She can go anywhere now, or nowhere. Somebody had better warn the man at the wheel.
        - then:
            - The Longmother steps over the valley where she was made, and drags one foot through the roof.
            - dagny: Ten years, he said. And it's a circle, so we'll be by again in nine.
            - ilse: I'll have worked out what to say by then. It's rather restful, being expected.
    - ilse: You backed my orb, that first morning, against all the evidence. I never thanked you. It was a terrible decision.
      conditions: [{kind: FlagSet, id: trusted-the-orb}]
    - brannoch: There's a few left between you and the line that haven't heard the news. See to them, and clip on. I'll wait past dusk, this once.
