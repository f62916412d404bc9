# This fire is longer from side to side than round the corner, and one side is bricked up.
id: the-flue
title: The Flue
contract: apprentice
difficulty: 2
rooms: A, Z, 2*D(1), E(fire)
heroes: Warrior(7)
tiles:
  "E:0":
    - "##.##"
    - "#ggg#"
    - ".g#g."
    - "#g#g#"
    - "#####"
constraints:
  - dist(A, Z) = 2
solution:
  layout:
    - A . Z
    - D:0 E D:1
