# Poison heals whoever treads it first, and harms whoever treads it again.
id: the-second-dose
title: The Second Dose
contract: apprentice
difficulty: 2
rooms: A, Z, E(poison), P(1, 1), D(1)
heroes: Warrior(7), Warrior(3)
bonuses:
  - No hero goes below 0 HP
