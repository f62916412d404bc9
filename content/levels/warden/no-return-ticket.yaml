# The purse covers one crossing of the toll, and the portal asks for another.
id: no-return-ticket
title: No Return Ticket
contract: warden
difficulty: 3
rooms: A, Z, O(2), T(1, fire), P(1, 1)
heroes: Warrior(12), Warrior(20)
solution:
  layout:
    - A O T P Z
