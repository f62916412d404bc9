# A Teleport sets off no room where it lands, but fire burns on the way out again.
id: encore
title: Encore
contract: apprentice
difficulty: 2
rooms: A, Z, D(1), D(2), E(fire)
heroes: Warrior(12)
spells: Teleport(3)
