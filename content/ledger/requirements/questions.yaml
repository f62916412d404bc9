# Questions, the thirteenth world of the card game. The ids are those of its design for Shattered
# Worlds, and the wording is this project's.

- id: REQ-W13-1
  title: The id of Questions
  text: The world is `questions`, and its cards are tied to it by that id.
  status: Simulated

- id: REQ-W13-2
  title: Shared cards stay shared
  text: >-
    The Walker, Summon Door and the Door are the shared cards. This world has no version of its own.
  status: Simulated

- id: REQ-W13-3
  title: The usual way out
  text: >-
    Act 3 closes with one Walker. Discarding him brings the Door, and clearing the Door wins.
    Nothing else here does.
  status: Simulated

- id: REQ-W13-4
  title: Three beats
  text: >-
    The world opens in a quiet, ordinary place where nothing attacks. What breaks in is a loss, not
    a monster. It ends at the Door.
  status: Simulated
  gap: The tests show that act 1 does no damage. The place and the tone are for a reader to judge.

- id: REQ-W13-5
  title: The last words
  text: >-
    "I'm outta here" is on a card, and all that this card does is leave.
  status: Simulated

- id: REQ-W13-6
  title: Destiny's name
  text: >-
    Destiny is a card of this world alone. It shares its name with the game's currency on purpose,
    and says that it is not that.
  status: Simulated

- id: REQ-W13-7
  title: The verb is compound
  text: >-
    The world's verb is compound, which no other world has: two taxes climb on one card at once.
  status: Simulated
  gap: >-
    Only one other world is here to compare with. The original game's table of verbs belongs to
    another codebase.

- id: REQ-W13-8
  title: Built on what exists
  text: >-
    The keywords reuse the effects and taxes that the original engine gained for Eden Prime, as its
    code has them.
  status: Unknown
  note: >-
    This is about the code of another codebase. The engine here has effects of the same names,
    written afresh.

- id: REQ-W13-9
  title: Denial and Anger fade
  text: >-
    Denial and Anger that were applied in play drop at each turn's start, and RemoveKeyword takes
    them off sooner.
  status: Simulated

- id: REQ-W13-10
  title: Two taxes
  text: >-
    Each point of Denial makes its own card cost 1 more. Each card in hand with Anger makes every
    hazard cost 1 more.
  status: Simulated

- id: REQ-W13-11
  title: No third keyword
  text: The world brings no other new keyword, and no new sort of tax.
  status: Simulated

- id: REQ-W13-12
  title: Destiny pays both
  text: >-
    Destiny has Denial written on it, and Anger anywhere in hand adds to its cost. The two are
    summed.
  status: Simulated

- id: REQ-W13-13
  title: Clearing Destiny
  text: Clearing Destiny exiles the top of the world's pile. It does not win the game.
  status: Simulated

- id: REQ-W13-14
  title: Rewards of its own
  text: The rewards work unlike those of other worlds. One strips Denial, and one strips Anger.
  status: Simulated
  gap: They are compared with the one other world that is here, and only for being copies.

- id: REQ-W13-15
  title: Little frost
  text: At most one card freezes or thaws.
  status: Simulated

- id: REQ-W13-16
  title: Act 1, loss
  text: >-
    Act 1 has no Denial or Anger. It holds the card of the last words, and one that destroys a
    player's card while no Brace is to be had. Every hazard of the world has all five hooks.
  status: Simulated

- id: REQ-W13-17
  title: Act 2, denial
  text: >-
    The hazards of act 2 bring Denial. One puts a copy of itself on top of the pile and leaves,
    without ReturnWorldCards.
  status: Simulated

- id: REQ-W13-18
  title: Act 3, anger
  text: >-
    The hazards of act 3 bring Anger. With them come Destiny, the Walker, and Why, which hits every
    hazard at once.
  status: Simulated

- id: REQ-W13-19
  title: Tools to fetch
  text: >-
    Clearing an Obstructed hazard gives a card that removes Denial, and clearing another gives one
    for Anger.
  status: Simulated

- id: REQ-W13-20
  title: The acts grow
  text: Act 1 has fewer cards than either of the others.
  status: Simulated

- id: REQ-W13-21
  title: The last card
  text: The last entry of act 3 is one Walker.
  status: Simulated

- id: REQ-W13-22
  title: The theme warms
  text: >-
    The theme has a hue, a palette, a frame and a backdrop. The hue starts muted, and is hot by act
    3.
  status: Simulated
  gap: The numbers are tested. Drawing them belongs to another codebase.

- id: REQ-W13-23
  title: A palette of its own
  text: >-
    Its colours differ from those of every other world, and most of all from the frozen parking
    garage's.
  status: Unknown
  note: Those worlds belong to another codebase. `palette-distinct` compares it with the Mall alone.

- id: REQ-W13-24
  title: Help that does not explain the metaphor
  text: >-
    The world has the usual display entry and help. The help gives the rules, and does not speak of
    grief.
  status: Simulated
  gap: The test looks for certain words. It cannot tell what other words give away.

- id: REQ-W13-25
  title: The authoring guide covers Questions
  text: >-
    The original game's guide to writing worlds gains this world's verb, and prose on its two
    keywords.
  status: Unknown
  note: That document belongs to another codebase.

- id: REQ-W13-26
  title: A stale page is mended first
  text: >-
    The original game's page on its last three worlds drops an abandoned ending before this world
    ships.
  status: Unknown
  note: That document belongs to another codebase.

- id: REQ-W13-27
  title: Questions is tested
  text: A test loads the world, and finds all five hooks on each hazard.
  status: Simulated

- id: REQ-W13-28
  title: The taxes are tested
  text: Tests cover each tax, both at once on Destiny, and the fading of both keywords.
  status: Simulated

- id: REQ-W13-29
  title: The closing checks
  text: >-
    Before the work is called done, the original game's tests, lint and build pass, and its taxes,
    shared cards and notice are checked.
  status: Unknown
  note: >-
    Those commands belong to another codebase. What can be checked here is under REQ-W13-2,
    REQ-W13-28 and REQ-W13-31.

- id: REQ-W13-30
  title: A notice of support
  text: >-
    Before a player first enters one of the last three worlds, a notice says that it is about grief
    and a parent's death, and gives helplines and a line on emergencies, in words that were agreed.
  status: Simulated
  gap: >-
    The agreed words were not available, so these are this project's. It is tested in the terminal,
    for the one such world that is here.

- id: REQ-W13-31
  title: Once for each profile
  text: >-
    The profile remembers that the notice was dismissed, so that no world which shares it shows it
    again.
  status: Simulated

- id: REQ-W13-32
  title: The notice's scene
  text: >-
    In the graphical game, a scene of its own stands between the list of worlds and the table, with
    a single Continue button.
  status: Unknown
  note: The scenes belong to another codebase. The terminal waits for `continue` in the same place.

- id: REQ-W13-33
  title: Links open outside the game
  text: The notice's links open in the system's browser.
  status: Unknown
  note: >-
    The graphical game belongs to another codebase. The terminal hands each address to the browser
    when asked.
