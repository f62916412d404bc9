# The Princess wants gold and not Zorg, so she needs a deadly road of her own.
id: a-royal-errand
title: A Royal Errand
contract: warden
difficulty: 3
rooms: A, Z, O(1), D(2), E(fire)
heroes: "Princess(5, {O:2}, 1), Warrior(3)"
constraints:
  - dist(A, Z) = 2
solution:
  layout:
    - A E D O
    - . Z . .
