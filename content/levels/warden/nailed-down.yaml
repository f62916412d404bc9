# A Mechanic shoves rooms only to save steps, so build what no shove can shorten.
id: nailed-down
title: Nailed Down
contract: warden
difficulty: 3
rooms: A, Z, D(2), D(3), O(1)
heroes: "Mechanic(5, {D:1})"
constraints:
  - dist(A, Z) = 2
solution:
  layout:
    - O Z
    - D:1 .
    - D:0 A
