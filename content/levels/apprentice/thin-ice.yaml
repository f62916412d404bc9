# Nobody steps into water, but anybody can slide into it.
id: thin-ice
title: Thin Ice
contract: apprentice
difficulty: 1
rooms: A, Z, E(ice), E(water)
heroes: Warrior(99)
