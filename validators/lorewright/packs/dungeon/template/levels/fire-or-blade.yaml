id: fire-or-blade
title: Fire or Blade
contract: apprentice
difficulty: 2
variables:
  trap: choix(1, {D(2), E(fire)})
rooms: A, Z, trap
heroes: Warrior(4)
spells: Attack(1)
solution:
  picks: {trap: [1]}  # Options count from 0, so this is E(fire).
  layout:
    - A E Z
  casts:
    - {after: 1, spell: 0}
