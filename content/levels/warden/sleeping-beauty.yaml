# She is bait first and a target afterwards, and only a Sleep gives her the turn again.
id: sleeping-beauty
title: Sleeping Beauty
contract: warden
difficulty: 4
rooms: A, Z, D(4), E(fire)
heroes: "Princess(8, {D:2}, 4), Warrior(4), Warrior(3)"
spells: Sleep, Teleport(2), Wake
constraints:
  - dist(A, Z) = 2
  - dist(Z, D) = 3
solution:
  layout:
    - D A E Z
  casts:
    - {after: 9, spell: 0, heroes: [0]}
    - {after: 9, spell: 1}
    - {after: 9, spell: 2, heroes: [0]}
