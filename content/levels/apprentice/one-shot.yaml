# A Gunner fires at the first thing in sight, so show them something cheap.
id: one-shot
title: One Shot
contract: apprentice
difficulty: 2
rooms: A, Z, D(1), D(3), E(fire)
heroes: Gunner(6, 1)
bonuses:
  - dist(A, Z) = 2
