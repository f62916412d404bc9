# A hero takes any short cut, so leave none.
id: welcome-mat
title: Welcome Mat
contract: apprentice
difficulty: 1
rooms: A, Z, D(1), D(2), D(3)
heroes: Warrior(6)
constraints:
  - dist(A, Z) = 2
bonuses:
  - dist(A, D(3)) = 1
