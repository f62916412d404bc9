# Keeping a hero out is not winning: cut off from Zorg, they never set out, and so never die.
id: the-moat
title: The Moat
contract: apprentice
difficulty: 1
rooms: A, Z, E(water), D(5)
heroes: Warrior(1)
constraints:
  - dist(A, Z) = 3
  - dist(E, Z) = 1
unsolvable: true
