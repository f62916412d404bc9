- id: ADR-1
  title: What no source defines is refused, with the reason
  text: >-
    A guessed rule would make proofs about a game that nobody designed. So a level that needs one is
    kept and shown, but it is not played.
  requirements: [FR-4, FR-18, FR-22, NFR-8]
  findings: [CF-001, CF-002, CF-003]

- id: ADR-2
  title: The dungeon follows its written rules
  text: >-
    They win over the designer's manual, since a mix of the two would be a third game, and over the
    original engine where that breaks them. The price is that a level made for either may play
    differently here.
  requirements: [FR-21, FR-26, FR-30, FR-36, FR-43]
  findings: [CF-004, CF-006, CF-007, CF-009, CF-010]

- id: ADR-3
  title: A search that runs out of budget answers unknown
  text: >-
    Calling it a no would let a level pass as unsolvable, or a dialogue as safe, only because it is
    large. The price is that some content gets no verdict.
  requirements: [FR-46, NFR-4, DLG-14, DLG-16]

- id: ADR-4
  title: Where the card designs differ in form, the later one is followed
  text: >-
    Both worlds then share five hooks and one name for each thing, and older data is brought up to
    date as it is imported.
  requirements: [REQ-MALL-12, REQ-W13-16]
  findings: [CF-011, CF-012]

- id: ADR-5
  title: A world states its own promises, in its own file
  text: >-
    That the Mall gives no Panic is true of the Mall, not of card games. Such rules are declared
    beside the world, and an effect is exclusive only if a world claims it, so the tool knows no
    world by name.
  requirements: [REQ-MALL-10, REQ-MALL-13, REQ-MALL-16, REQ-W13-15]
  findings: [CF-014]

- id: ADR-6
  title: Hazards apply Denial and Anger as they are drawn
  text: >-
    Applied keywords can fade and be stripped, which gives the rewards their use. Only Destiny has
    one written on it.
  requirements: [REQ-W13-9, REQ-W13-17, REQ-W13-18]
  findings: [CF-015]

- id: ADR-7
  title: The engine keeps the story, and the game keeps the battle
  text: >-
    The game reports moves, heals, pincers and falls, and the engine rules on talking and joining.
    It fits any battle system, at the price that nothing here can vouch for a fight.
  requirements: [REC-3, REC-8, REC-9, DLG-17]
  findings: [CF-021]

- id: ADR-8
  title: Recruits stay unless the campaign says otherwise
  text: The design leans that way and leaves it open, so it is one setting, `permanentRecruits`.
  requirements: [REC-7]
  findings: [CF-020]

- id: ADR-9
  title: A claim reaches no further than this repository's tests
  text: >-
    What is asked of a renderer, or of another project's documents, stays Unknown even where the
    terminal does something like it. Where tests cover only part of a requirement, its `gap` names
    the rest. Nothing here has been probed.
  requirements: [REQ-MALL-17, REQ-MALL-21, REQ-W13-32, REQ-W13-33, NFR-6, DLG-17]
  findings: [CF-005]
