# Where the designs of the games disagree with each other, or with themselves, or stop short.

- id: CF-001
  title: Room C is used, and never defined
  text: >-
    Levels of the Artillery contract list a room C, and no chapter says what it does. Such a level
    is read, and listed as unavailable.
  status: Open
  requirements: [FR-18, NFR-8]

- id: CF-002
  title: A Gunner's third argument has a name and no rule
  text: >-
    Some levels give a shot a duration. Nothing says what lasts, or what happens meanwhile, so those
    levels are unavailable.
  status: Open
  requirements: [FR-22, NFR-8]

- id: CF-003
  title: Contracts have prices, and points have no source
  text: >-
    A contract costs points, but no rule gives the player any. The price is kept, and locks nothing.
  status: Open
  requirements: [FR-4, NFR-8]

- id: CF-004
  title: The Elf's two aims are given in both orders
  text: >-
    The player's guide has the Elf take the shortest way that keeps the most HP, which reads as
    length first. The rules put HP first, and so does this engine: an Elf will go a long way round a
    wound.
  status: Resolved
  requirements: [FR-21]

- id: CF-005
  title: Simulated is defined as proved, and checked as mentioned
  text: >-
    The original ledger says that a test proves each Simulated row, but its check passes if a file
    contains the id, even within a longer id or a comment. Here the id must be whole, and name a
    test that ran and passed.
  status: Resolved
  checks: [unproven-claim]

- id: CF-006
  title: A level may demand a mirror that makes it unwinnable
  text: >-
    A win needs every hero of every world dead, yet a constraint may ask that a mirror be
    unsolvable. Both cannot hold. Such a mirror is left out of the score.
  status: Resolved
  requirements: [FR-43, FR-46]

- id: CF-007
  title: The original engine departs from its own rules in three places
  text: >-
    There, a hero cut off from Z may pace for ever, a changed map frees nobody, and cleared cells
    stay behind when their room moves. This engine follows the rules as written.
  status: Resolved
  requirements: [FR-26, FR-30, FR-36]

- id: CF-008
  title: A pick may have an orientation, but a room may not
  text: >-
    FR-3 lets a pick carry an orientation, while FR-7 turns every room the same way. The flag is
    recorded, and the dungeon's orientation stands for it.
  status: Open
  requirements: [FR-3, FR-7]

- id: CF-009
  title: A room with dropped gold both becomes an O and keeps its type
  text: >-
    The player's guide says the first, and the rules the second. Here any room can hold a pile, and
    a D with gold in it is still only a D.
  status: Resolved
  requirements: [FR-16]

- id: CF-010
  title: The designer's manual and the written rules differ on nine points
  text: >-
    They are mirrors, the reach of three spells, the Mechanic's table, tolls, ice, Sleep, the
    Gunner, the Princess, and what a hatch is. This engine follows the written rules throughout, and
    its manual lists each difference. Nobody has ruled on which is meant.
  status: Open
  requirements: [FR-14, FR-17, FR-22, FR-24, FR-25, FR-34, FR-40, FR-43]

- id: CF-011
  title: A hazard has three hooks, or four, or five
  text: >-
    The design of Questions asks for five. The Mall's asks for three, and the game's data of that
    June has four. All five are now required, and the importer fills in those that are missing.
  status: Resolved
  recurrence: 2
  checks: [five-hooks]
  requirements: [REQ-MALL-12, REQ-W13-16]

- id: CF-012
  title: The two worlds' designs use different names for the same things
  text: >-
    The Mall's has Hidden and AddWorldCardToTop, where that of Questions has Obstructed, and
    AddWorldCardToDeck with `bTop`. The later names are used.
  status: Resolved
  requirements: [REQ-MALL-12, REQ-W13-17, REQ-W13-19]

- id: CF-013
  title: The Machete, as designed, is a copy
  text: >-
    Its design forbids a reward that equals another world's, and then gives it the effect of the
    Baseball Bat and the Fire Axe. Here it costs 1 energy, where they cost none.
  status: Resolved
  checks: [distinct-rewards]
  requirements: [REQ-MALL-15]

- id: CF-014
  title: One design reserves an effect, and the other says that none is reserved
  text: >-
    The Mall keeps DealProgressScaled to itself. The design of Questions holds that any world may
    borrow any mechanic. An effect is exclusive here only where a world claims it.
  status: Resolved
  checks: [exclusive-verb]
  requirements: [REQ-MALL-16, REQ-W13-7]

- id: CF-015
  title: Denial must fade, and Destiny's cannot
  text: >-
    Denial is meant to fade and to be stripped, but Destiny has it written on the card, and only
    applied keywords do either. Destiny keeps its own. Every other hazard applies its Denial when
    drawn.
  status: Resolved
  requirements: [REQ-W13-9, REQ-W13-12, REQ-W13-14]

- id: CF-016
  title: Pollen Haze brings the way of act 2 into act 1
  text: >-
    Act 1 should give Spores for discarding and act 2 for waiting, yet the roster puts Pollen Haze,
    which gives them for waiting, in both. Here act 1 has a single copy of it.
  status: Resolved
  requirements: [REQ-MALL-12, REQ-MALL-13]

- id: CF-017
  title: The pinned text of None is true only of a card that exhausts
  text: >-
    Every player card with no effect is to read "play to prune (leaves the run)", but such a card
    need not exhaust. One that does not reads "does nothing".
  status: Resolved
  requirements: [REQ-MALL-1, REQ-MALL-6]

- id: CF-018
  title: One field must hold three hues
  text: >-
    The theme has a single `intrusionHue`, which is to change with each act. The field now takes one
    colour, or one for each act.
  status: Resolved
  requirements: [REQ-W13-22]

- id: CF-019
  title: The notice must be quoted from a document that is not at hand
  text: >-
    The design asks for its text word for word, and gives only what it covers. The notice here
    covers the same, in other words.
  status: Open
  requirements: [REQ-W13-30]

- id: CF-020
  title: A recruit's staying is both decided and an open question
  text: >-
    The design adds a recruit to the roster for good, and then asks whether they should stay for one
    battle only. A campaign can choose, and by default they stay.
  status: Resolved
  requirements: [REC-7]

- id: CF-021
  title: A neutral either fights nobody, or fights the foes
  text: >-
    The design gives both, and leaves it to the scene. No field says which, and the engine runs no
    fights.
  status: Open
  requirements: [REC-8, REC-9]

- id: CF-022
  title: The overworld is withdrawn, and still under debate
  text: >-
    One section says both, and the vocabulary keeps an effect that unlocks a place on its map. The
    withdrawal is the later word, so there is no such effect or trigger here.
  status: Resolved
  requirements: [DLG-3, DLG-6]
