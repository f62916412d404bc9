# A portal makes the rooms before it count twice.
id: deja-vu
title: Deja Vu
contract: apprentice
difficulty: 2
rooms: A, Z, D(1), D(3), P(1, 2)
heroes: Warrior(8), Warrior(5)
bonuses:
  - No hero goes below 0 HP
