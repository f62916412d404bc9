# Faults and gaps in the plan that the Dive was built from.

- id: CF-101
  title: The plan heals twice with Patch Up, and again on every later floor
  text: >-
    It heals when the card is picked, and then replays every held card on each new floor, heals
    included. Here a card's effects run once, at the pick, and the stats carry over.
  status: Resolved
  requirements: [DIVE-12]

- id: CF-102
  title: The plan cuts carried health, and then grants Thick Hide's health again
  text: >-
    On each descent it limits health to the maximum without cards, and then replays Thick Hide. So
    115 of 120 becomes 120, and 55 becomes 75. Here both health and its maximum carry over unchanged.
  status: Resolved
  requirements: [DIVE-1, DIVE-12]

- id: CF-103
  title: Five of the plan's nine cards do nothing
  text: >-
    Nothing in it reads `critHeal`, `dashCdMul`, `atkSpeedMul`, `safeSlots` or `magnetMul`. It admits
    this, though it counts the cards as three. Here the engine reads `safeSlots`, the other four are
    declared as the host's, and the plan is kept as a fixture that fails.
  status: Resolved
  requirements: [DIVE-16, DIVE-23]
  checks: [unread-stat]

- id: CF-104
  title: The plan's readout multiplies gear
  text: >-
    It shows the whole haul times the bonus, although banking multiplies currency alone. Here the
    readout is worked out by the code that banks, and leaves out what the safe pocket would keep.
  status: Resolved
  requirements: [DIVE-7, DIVE-8]

- id: CF-105
  title: The plan's result leaves the bonus off valuables
  text: >-
    The save gets each valuable's price with the bonus, and the result card counts it without. Here
    the card gives what the save got.
  status: Resolved
  requirements: [DIVE-7, DIVE-10]

- id: CF-106
  title: The design both shuts every safe pad and keeps one open
  text: >-
    One passage has the clock leave only the portal, and another has a reserve pad that never shuts.
    The plan sides with the reserve pad, and so does the engine.
  status: Resolved
  requirements: [DIVE-6, DIVE-17]
  checks: [no-way-to-bank]

- id: CF-107
  title: It is not said whether the safe pocket earns the bonus after a death
  text: >-
    The plan puts the bonus in its one routine for banking an item, and never shows what a death
    calls. Here the pocket is then banked at face value, since the bonus rewards getting out alive.
  status: Open
  requirements: [DIVE-5, DIVE-7]

- id: CF-108
  title: The master switch is marked reload, and read live
  text: >-
    The plan tests `dive.enabled` afresh at each use, so turning it off after 0:00 would kill at
    once. Here a run keeps the value that it began with.
  status: Resolved
  requirements: [DIVE-13, DIVE-15]

- id: CF-109
  title: The plan leans on numbers that it does not give
  text: >-
    It has no full health, closing schedule, rival thresholds, later biomes, or figures for damage
    and loot. This project chose them, and marks them as chosen in the content.
  status: Open
  requirements: [DIVE-6, DIVE-9, DIVE-20, DIVE-21]
