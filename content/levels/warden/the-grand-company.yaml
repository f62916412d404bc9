# Three heroes have a trick each, and one Banality must go to the one whom no layout can stop.
id: the-grand-company
title: The Grand Company
contract: warden
difficulty: 4
rooms: A, Z, D(2), D(3), E(fire)
heroes: "Gunner(8, 1), Mechanic(9, {D:1}), Elf(6, {fire})"
spells: Banality, Attack(1)
constraints:
  - dist(A, Z) = 2
solution:
  layout:
    - D:1 Z
    - E .
    - D:0 A
  casts:
    - {after: 1, spell: 0, heroes: [0]}
    - {after: 1, spell: 1}
