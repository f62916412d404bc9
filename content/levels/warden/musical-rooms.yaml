# One Swap must send the first hero through a trap again, and still leave both for the second.
id: musical-rooms
title: Musical Rooms
contract: warden
difficulty: 4
rooms: A, Z, D(3), E(fire)
heroes: Warrior(9), Warrior(6)
spells: Swap
solution:
  layout:
    - A D E Z
  casts:
    - {after: 9, spell: 0, room: "D:0"}
