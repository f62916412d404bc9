# Of two roads that are equally short, the direction order chooses.
id: creature-of-habit
title: Creature of Habit
contract: apprentice
difficulty: 1
rooms: A, Z, E(fire), O(1)
heroes: Warrior(3)
constraints:
  - dist(A, O) = 1
  - dist(Z, O) = 1
