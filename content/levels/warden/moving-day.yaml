# The door must be built next to Zorg, but it need not stay there.
id: moving-day
title: Moving Day
contract: warden
difficulty: 3
rooms: A, Z, D(2), E(fire)
heroes: Warrior(5), Warrior(4)
spells: Move
constraints:
  - dist(A, Z) = 1
bonuses:
  - No hero goes below 0 HP
solution:
  layout:
    - A Z E D
  casts:
    - {after: 1, spell: 0, to: [[4, 0]]}
