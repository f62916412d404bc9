# Every room must be placed, but not every room must be on the way.
id: a-well-meant-gift
title: A Well-Meant Gift
contract: apprentice
difficulty: 1
rooms: A, Z, D(2), E(fire), D(-2)
heroes: Warrior(5)
constraints:
  - dist(A, D(-2)) = 1
bonuses:
  - dist(Z, D(-2)) = 4
