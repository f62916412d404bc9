# Only a Selection can strike the second hero and spare the first.
id: last-in-first-out
title: Last In, First Out
contract: warden
difficulty: 4
rooms: A, Z, D(2), E(fire)
heroes: 2*Warrior(4)
spells: Attack(4), Selection(false)
constraints:
  - Heroes die in reverse order
bonuses:
  - No hero goes below 0 HP
solution:
  layout:
    - A D E Z
  casts:
    - {after: 1, spell: 1, heroes: [1], inner: 0}
