# An Elf will not slide onto a toll that they cannot pay. A Warrior will.
id: too-clever-by-half
title: Too Clever by Half
contract: warden
difficulty: 3
rooms: A, Z, E(ice), T(1, fire)
heroes: Warrior(30), Elf(30, {fire})
spells: Banality
solution:
  layout:
    - A E T Z
  casts:
    - {after: 1, spell: 0, heroes: [1]}
