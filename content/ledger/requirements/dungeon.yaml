# The dungeon game. The ids are those of Zorg's Dungeon Maker, and the wording is this project's.

- id: FR-1
  title: A level is data
  text: >-
    A level lists its rooms, with how many of each, and its heroes in the order that they come. It
    may add spells, constraints, bonuses and variables. A malformed one is refused.
  status: Simulated

- id: FR-2
  title: Picks
  text: >-
    Before building, the player settles each `choix` by taking so many numbers or options from its
    set. What is taken stands wherever the pick is used.
  status: Simulated

- id: FR-3
  title: Picks with an order or an orientation
  text: A pick may keep the order in which its options were taken, and may carry an orientation.
  status: Simulated
  gap: >-
    Only the order is tested. A pick has no orientation of its own here, since all rooms share one.

- id: FR-4
  title: Contracts
  text: Levels are grouped into contracts, and each contract has a price in points.
  status: Unknown
  note: >-
    Contracts and their prices are kept as data. No rule says how points are earned or spent, so
    nothing is locked, and a level that asks for it is unavailable.

- id: FR-5
  title: Placing rooms
  text: >-
    Every room of the level goes on the grid exactly once, on a position of its own, and all are
    joined side to side. Touching at a corner joins nothing.
  status: Simulated

- id: FR-6
  title: Seams
  text: Where two rooms meet, a wall must lie against a wall, and floor against floor.
  status: Simulated

- id: FR-7
  title: One orientation
  text: Every room is turned the same way as the A rooms.
  status: Simulated

- id: FR-8
  title: The gate
  text: The heroes are let in only once the layout meets FR-5, FR-6 and FR-7.
  status: Simulated

- id: FR-9
  title: Mirror worlds
  text: >-
    A mirror world reuses the layout as it was built, with its own rooms put in for the base
    world's, first for first and second for second.
  status: Simulated

- id: FR-10
  title: Distance
  text: >-
    The distance between two rooms is the number of columns plus the number of rows between their
    positions.
  status: Simulated

- id: FR-11
  title: Room A
  text: Heroes appear in the main A. Whichever A a hero enters becomes the main one.
  status: Simulated

- id: FR-12
  title: Room Z
  text: The level is lost the moment that a hero enters Zorg's room.
  status: Simulated

- id: FR-13
  title: Room D
  text: D(x) costs a hero x HP on every entry, and heals where x is below zero.
  status: Simulated

- id: FR-14
  title: Room E
  text: >-
    The green cells of an E room burn, drown, slide or poison, by its element. A hero who is immune
    to it walks on them as on floor.
  status: Simulated

- id: FR-15
  title: Room P
  text: >-
    For a hero's first n entries, P(n, f) throws them back to a room that they visited earlier, as f
    says. With too few visits behind them, they go to the waiting room.
  status: Simulated

- id: FR-16
  title: Room O
  text: >-
    A hero who enters a room takes all its gold before anything else happens there. Gold stays in
    the room where its carrier dies.
  status: Simulated

- id: FR-17
  title: Room T
  text: >-
    The dark cells of T(x, e) hold the element e, and each light cell takes a hero's x oldest coins.
    One who cannot pay will not step there, and dies if forced to.
  status: Simulated

- id: FR-18
  title: Room C
  text: Some levels use a room C, whose effect no source gives.
  status: Unknown
  note: >-
    There is no rule to test. A level with a C is read and listed as unavailable, and that refusal
    is tested under NFR-8.

- id: FR-19
  title: No dice
  text: Nothing that a hero does depends on chance.
  status: Simulated

- id: FR-20
  title: The Warrior
  text: A Warrior takes the way with the fewest actions, however much it hurts.
  status: Simulated

- id: FR-21
  title: The Elf
  text: >-
    An Elf takes the way that leaves the most HP and, among those, the shortest. It is immune to the
    elements that it lists.
  status: Simulated

- id: FR-22
  title: The Gunner
  text: >-
    A Gunner fires as soon as a shot is of use, while shots remain. After that it prefers HP, and
    then a short way.
  status: Simulated
  gap: >-
    It fires when it can, but makes no detour to fire sooner. The third argument, a shot's duration,
    has no rule.

- id: FR-23
  title: Shells
  text: >-
    A shell crosses a straight line in a single action. It wipes out the elements and monsters on
    that line, and each hero there loses 2 HP.
  status: Simulated
  note: What a shell does to Zorg is not defined, so it does nothing.

- id: FR-24
  title: The Mechanic
  text: >-
    A Mechanic may shove the room that it stands in. It wants the fewest actions, then the fewest
    shoves that gain nothing, and shoves before it walks.
  status: Simulated

- id: FR-25
  title: The Princess, and weights
  text: >-
    Each hero makes for the room of most weight that it can reach. A Princess weighs rooms in her
    own way, and changes how others weigh the room that she is in.
  status: Simulated

- id: FR-26
  title: Whose turn it is
  text: >-
    The turn belongs to the first hero who is alive and not stuck. One who comes unstuck takes it
    back from those behind.
  status: Simulated

- id: FR-27
  title: Heroes pass each other
  text: No hero is in another's way, or plans for where another stands.
  status: Simulated

- id: FR-28
  title: Death
  text: A hero dies on reaching 0 HP or less, but always plans as if it will live.
  status: Simulated

- id: FR-29
  title: What a plan knows
  text: >-
    A plan is made from the dungeon as it is now. It leaves out other heroes, unspent spells, and
    what a death would change.
  status: Simulated

- id: FR-30
  title: Waiting
  text: A hero with nothing useful to do stands still, and plans again when the dungeon changes.
  status: Simulated

- id: FR-31
  title: Ties
  text: >-
    Between equal plans, a hero follows its own order of directions, which turns with the dungeon.
  status: Simulated

- id: FR-32
  title: One cast each
  text: Each spell can be cast once.
  status: Simulated

- id: FR-33
  title: When to cast
  text: >-
    A spell is cast between two actions, and only if it has what it needs. A refused cast changes
    nothing.
  status: Simulated

- id: FR-34
  title: Attack
  text: Attack(x) takes x HP from every living hero.
  status: Simulated

- id: FR-35
  title: Teleport
  text: >-
    Teleport(n) puts the active hero back at the start of its n-th latest visit, or in the waiting
    room if there is none.
  status: Simulated

- id: FR-36
  title: Move
  text: Move carries the active hero's room, with all that is in it, to a free position.
  status: Simulated

- id: FR-37
  title: Swap
  text: Swap exchanges the active hero's room with any other.
  status: Simulated

- id: FR-38
  title: Seams after a spell
  text: A Move or a Swap that would break FR-6 is refused.
  status: Simulated

- id: FR-39
  title: Selection
  text: >-
    Selection spends one other spell on the heroes that the player names. Its flag says whether the
    dead may be named.
  status: Simulated

- id: FR-40
  title: Sleep
  text: A hero who is put to sleep does nothing until it is woken, or its HP changes.
  status: Simulated

- id: FR-41
  title: Wake
  text: Wake rouses a sleeping hero.
  status: Simulated

- id: FR-42
  title: Banality
  text: Banality makes a Warrior of any hero, with the HP that it has.
  status: Simulated

- id: FR-43
  title: Winning and losing
  text: >-
    A level is won when every hero of every world is dead and every constraint holds. It is lost if
    Z is entered in any world. A world that must be unsolvable is left out.
  status: Simulated

- id: FR-44
  title: Constraints and bonuses
  text: >-
    A broken constraint stands in the way of a win. A bonus never does: each is only reported as
    held or not.
  status: Simulated
  gap: >-
    Only the forms that the manual lists are judged. Any other sentence is reported as unsupported.

- id: FR-45
  title: The order of worlds
  text: >-
    Worlds are played one after another, as they are listed. Each ends when nothing more can happen,
    or when its Z is entered.
  status: Simulated

- id: FR-46
  title: Solvability
  text: >-
    On a given layout, a world is solvable if there is a way to cast its spells that kills every
    hero short of Z.
  status: Simulated
  note: The search has a budget. Past it, the answer is unsupported, and never no.

- id: NFR-1
  title: Repeatable runs
  text: One layout, with the same heroes and the same casts, always plays out the same way.
  status: Simulated

- id: NFR-2
  title: Levels without code
  text: Adding a level takes no change to the engine.
  status: Simulated

- id: NFR-3
  title: New types
  text: A new type of room, hero or spell can be added without changing the others.
  status: Simulated

- id: NFR-4
  title: A search that scales
  text: The search of FR-46 remains of use as levels gain heroes and spells.
  status: Unknown
  note: >-
    No test holds this. A benchmark measures the level solver, which leaves some random levels of
    five rooms and more undecided.

- id: NFR-5
  title: Levels as regression tests
  text: >-
    Each authored level is checked against what is expected of it: a win that replays or, where the
    level says so, none.
  status: Simulated
  gap: These are this project's own levels. The original game's are not here.

- id: NFR-6
  title: Visible orientation
  text: While rooms are being placed, the player can plainly see which way the dungeon is turned.
  status: Unknown
  note: >-
    This is asked of a graphical editor, which is another codebase. The terminal's board draws an
    arrow, but nobody has checked that players see it.

- id: NFR-7
  title: English terms
  text: Every French term of the source has one English term, used throughout.
  status: Unknown
  note: >-
    The importer translates the terms that it knows. Whether they are all of them cannot be checked
    without the French manual.

- id: NFR-8
  title: No guessed rules
  text: Where the rules have a gap, it is either settled in the open or reported as unsupported.
  status: Simulated
  gap: The tests cover the gaps that are known. None can show that there are no others.

- id: NFR-9
  title: A clear notation
  text: Levels are easy to write down, and what is written either has one meaning or is refused.
  status: Simulated
  gap: No test can say whether authors find it easy.

- id: NFR-10
  title: A test for each priority
  text: Every layer of every hero's priorities has a unit test of its own.
  status: Simulated
