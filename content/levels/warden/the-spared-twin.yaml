# One layout must kill a hero, and yet give no way to kill a twin in the mirror.
id: the-spared-twin
title: The Spared Twin
contract: warden
difficulty: 4
rooms: A, Z, D(1), D(3), P(1, 1)
heroes: Warrior(5)
mirrors:
  - rooms: A, Z, D(3), D(1), P(1, 1)
    heroes: Warrior(6)
constraints:
  - M' is not solvable
solution:
  layout:
    - A D:0 D:1 P Z
