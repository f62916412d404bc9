# The rules do not define room C, so this level is kept but cannot be played.
id: the-sealed-chamber
title: The Sealed Chamber
contract: warden
difficulty: 4
rooms: A, Z, D(2), C(1)
heroes: Warrior(3)
