# Dialogue, and the campaign that it is played in. The design gives no ids, so these are this
# project's.

- id: DLG-1
  title: A dialogue is a graph of lines
  text: >-
    A dialogue opens at its start. Each node speaks its line, and then goes on to the next node,
    offers choices, or ends.
  status: Simulated

- id: DLG-2
  title: Conditions hide choices
  text: >-
    A choice is offered only while all its conditions hold. They read the save: flags, gold, items,
    the party, the roster, and who has joined.
  status: Simulated

- id: DLG-3
  title: Effects change the save
  text: >-
    A line or a choice may set flags, give or take gold, and give items and heroes. Its effects run
    in the order written, and gold never falls below 0.
  status: Simulated

- id: DLG-4
  title: Speakers
  text: >-
    Each line comes with its speaker's name and portrait, unless it is narration. A speaker may
    stand for the party's leader, the hero being talked to, or the one who joins.
  status: Simulated

- id: DLG-5
  title: Branches and jumps
  text: A node may take the first branch whose conditions hold, or go on in another dialogue.
  status: Simulated

- id: DLG-6
  title: Story beats
  text: >-
    When a stage is launched, the beats that are due play before the battle, in file order. One may
    unlock another.
  status: Simulated

- id: DLG-7
  title: A beat plays once
  text: >-
    A dialogue counts as seen when it ends, and a beat that was seen does not play again until New
    Game+.
  status: Simulated

- id: DLG-8
  title: Talks in camp
  text: >-
    Each hero of the party, and each NPC who has joined, offers one topic, new ones first. A talk
    can be had again, unless it is marked `once`.
  status: Simulated

- id: DLG-9
  title: Crawls
  text: A theme's crawl is shown at its first launch, and skipping it skips nothing else.
  status: Simulated

- id: DLG-10
  title: Unattended play
  text: >-
    A skipped dialogue, like every beat in a bot's game, takes its first visible choices and still
    has its effects. It gives up after 500 steps.
  status: Simulated

- id: DLG-11
  title: Heroes who join in a scene
  text: >-
    A hero joins the party, or the reserve if that is full, and nobody joins twice. JoinHero finds
    someone else when its first choice is owned.
  status: Simulated

- id: DLG-12
  title: Saves
  text: >-
    A game can be saved at any step, and goes on as it would have. A save made in a part of the
    story that has since gone is refused.
  status: Simulated

- id: DLG-13
  title: No loose ends
  text: >-
    A link to a node that does not exist, and a node that nothing leads to, are reported before the
    game runs.
  status: Simulated

- id: DLG-14
  title: No choice that cannot show
  text: A choice that no playthrough can be offered is reported.
  status: Simulated
  note: The search has a budget, and says so when that leaves a question undecided.

- id: DLG-15
  title: No missing portrait
  text: A speaker whose portrait has no file is reported.
  status: Simulated

- id: DLG-16
  title: No trap
  text: >-
    A dialogue that can leave the player with no way on, or no way out, is reported, with a
    playthrough that shows it.
  status: Simulated

- id: DLG-17
  title: The dialogue screen
  text: >-
    Portraits stand to the left and right, in boxes that overlap and slide in, with the speaker lit
    and the others dimmed.
  status: Unknown
  note: The game's screens belong to another codebase. The engine only says who is speaking.
