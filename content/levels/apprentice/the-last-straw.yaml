# An Attack hits every hero, even one who has not yet come in.
id: the-last-straw
title: The Last Straw
contract: apprentice
difficulty: 1
rooms: A, Z, D(3), E(fire)
heroes: Warrior(7), Warrior(5)
spells: Attack(1)
bonuses:
  - No hero goes below 0 HP
