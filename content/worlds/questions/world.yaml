worldId: questions
order: 13

signature:
  verb: compound
  summary: Denial taxes its own card, Anger taxes them all, and Destiny pays both.

display:
  name: Questions
  story: >-
    A hospital corridor, then a kitchen with one chair too many. For once nothing is
    chasing you. It is very quiet, and someone is missing.

starterDecks: [starter]
threat: Someone to Blame

deckComposition:
  acts:
    - name: The corridor
      cards:
        - {templateId: The Long Corridor, count: 2}
        - {templateId: The Waiting Room, count: 2}
        - {templateId: I'm Outta Here, count: 1}
        - {templateId: The Doctor Sits Down, count: 1}
    - name: The kitchen
      cards:
        - {templateId: He's Just Running Late, count: 3}
        - {templateId: The Empty Chair, count: 3}
        - {templateId: One Saved Message, count: 3}
    - name: The garage
      cards:
        - {templateId: Someone to Blame, count: 7}
        - {templateId: They Mean Well, count: 3}
        - {templateId: The Box in the Garage, count: 2}
        - {templateId: Destiny, count: 1}
        - {templateId: The Walker, count: 1}

# What `lorewright simulate --check` holds this world to.
balance:
  policy: heuristic
  winRate: {min: 0.6, max: 0.9}
  lines:
    face:
      description: Stay with Destiny for as long as is bearable, and try to clear it.
      clear: [Destiny]
    turn-away:
      description: Discard Destiny as soon as it comes.
      discard: [Destiny]

# Help explains the rules, and leaves what they mean to the player.
help:
  covers: [Denial, Anger, Destiny]
  avoids: [grief, grieve, grieving, mourning, bereavement, stage, stages, acceptance]
  notes:
    - title: Denial
      text: A card costs 1 more to clear for each point of Denial on it.
    - title: Anger
      text: Each card in your hand that has Anger makes every hazard cost 1 more.
    - title: Time helps
      text: Denial and Anger that arrive during play fade by 1 each turn. Some cards remove them sooner.
    - title: Destiny
      text: Its Denial never fades, and Anger adds to it. You do not have to clear it to find the Door.

theme:
  intrusionHue: ["#9a8f98", "#d19a66", "#f03e1f"]  # one for each act: muted, warming, hot
  realityPalette: {paper: "#e6e1d8", wall: "#a8a39c", shadow: "#5c5753", ink: "#24211f"}
  frameStyle: a plain photo frame, one corner worn
  backdrop: questions-reality

assets:
  insetPrefix: questions-inset-
  overlay: questions-intrusion-overlay
  cardfront: questions-cardfront

# What this world promises, beyond the rules that hold for every world.
# `follow` goes to the records that something names; `reach` keeps going from there.
rules:
  act-keywords:
    - message: no card of act 1 has Denial or Anger
      select:
        - $.deckComposition.acts[0]
        - reach: card
        - $.*.keywords[?match(@, '(Denial|Anger)(:.*)?')]
      count: 0
    - message: nothing in act 1 applies Denial or Anger
      select:
        - $.deckComposition.acts[0]
        - reach: card
        - find: {kind: ApplyKeyword, keyword: [Denial, Anger]}
      count: 0
    - message: the hazards of act 2 bring Denial
      select:
        - $.deckComposition.acts[1]
        - follow: card
        - find: {kind: ApplyKeyword, keyword: Denial}
      count: {min: 1}
    - message: the hazards of act 3 bring Anger
      select:
        - $.deckComposition.acts[2]
        - follow: card
        - find: {kind: ApplyKeyword, keyword: Anger}
      count: {min: 1}
    - message: Destiny waits in act 3
      select:
        - $.deckComposition.acts[2]
        - find: {templateId: Destiny}
      count: {min: 1}
    - message: act 1 is lighter than act 2
      select: $.deckComposition.acts[0].cards[*].count
      total:
        below: $.deckComposition.acts[1].cards[*].count
    - message: act 1 is lighter than act 3
      select: $.deckComposition.acts[0].cards[*].count
      total:
        below: $.deckComposition.acts[2].cards[*].count

  act-one-roles:
    - message: one card of act 1 does nothing but leave
      select:
        - $.deckComposition.acts[0]
        - follow: card
        - $[?@[?@.kind == 'DestroySelf'] && count(@[?@.kind == 'None']) == 4]
      count: {min: 1}
    - message: one card of act 1 takes a card from the player
      select:
        - $.deckComposition.acts[0]
        - follow: card
        - find: {kind: ForceDestroy}
      count: {min: 1}
    - message: act 1 gives no way to brace for that
      select:
        - $.deckComposition.acts[0]
        - reach: card
        - find: {kind: Brace}
      count: 0

  destiny-shape:
    message: Destiny always has Denial, and clearing it exiles what was to come
    select: [reach: card, $.Destiny]
    schema:
      properties:
        keywords: {contains: {pattern: ^Denial\b}}
        onCleared: {properties: {kind: {const: ExileTopWorldCards}}}

  keyword-counter:
    - message: some Obstructed hazard gives a card that removes Denial
      select:
        - reach: card
        - find: {kind: world, keywords: Obstructed}
        - follow: card
        - find: {kind: RemoveKeyword, keyword: Denial}
      count: {min: 1}
    - message: some Obstructed hazard gives a card that removes Anger
      select:
        - reach: card
        - find: {kind: world, keywords: Obstructed}
        - follow: card
        - find: {kind: RemoveKeyword, keyword: Anger}
      count: {min: 1}

  freeze-cap:
    message: freezing is another world's signature, so at most one card here touches it
    select:
      - reach: card
      - $[?@..[?@.kind == 'FreezeCards' || @.kind == 'ThawCards']]
    count: {max: 1}
