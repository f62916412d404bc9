id: first-steps
title: First Steps
contract: apprentice
difficulty: 1
rooms: A, Z, D(2), D(1)
heroes: Warrior(3)
constraints:
  - dist(A, Z) = 3
bonuses:
  - dist(A, D(1)) = 1
solution:
  layout:
    - A D:1 D:0 Z
