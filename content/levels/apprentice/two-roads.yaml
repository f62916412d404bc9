# A Warrior counts steps and an Elf counts wounds, so each can be given a road of their own.
id: two-roads
title: Two Roads
contract: apprentice
difficulty: 2
rooms: A, Z, D(2), E(fire)
heroes: Warrior(3), Elf(2, {})
constraints:
  - dist(A, D) = 1
  - dist(Z, D) = 1
