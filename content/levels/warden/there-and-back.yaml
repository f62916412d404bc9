# The mirror's hero walks the same corridor from the other end.
id: there-and-back
title: There and Back
contract: warden
difficulty: 3
rooms: A, Z, D(2), D(1), P(1, 1)
heroes: Warrior(5)
mirrors:
  - rooms: Z, A, D(2), D(1), P(1, 1)
    heroes: Warrior(4)
solution:
  layout:
    - A D:0 P D:1 Z
