# The two fiercest rooms on offer are not the best pair.
id: the-catalogue
title: The Catalogue
contract: apprentice
difficulty: 2
variables:
  extras: choix(2, {D(3), E(fire), P(1, 1), O(2)})
rooms: A, Z, D(1), extras
heroes: Elf(7, {fire})
solution:
  picks: {extras: [0, 2]}
  layout:
    - A D:0 D:1 P Z
