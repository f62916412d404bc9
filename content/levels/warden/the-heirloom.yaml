# There is one coin, and each hero must find it where the last one fell.
id: the-heirloom
title: The Heirloom
contract: warden
difficulty: 3
rooms: A, Z, O(1), D(2), E(fire)
heroes: Warrior(1), Warrior(3), Warrior(5)
constraints:
  - Every hero dies holding exactly 1 gold
bonuses:
  - No hero goes below 0 HP
solution:
  layout:
    - A O E D Z
