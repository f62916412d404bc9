id: everything
variables:
  trap: choix(1, {D(2), 2*E(fire)})
  n: choix(1, N)
  kit: choix(2, liste(2*Attack(1), Sleep), order=true)
rooms: ["A, Z, trap, 2xO(n)", "T(1, ice), P(inf, i -> 2i+1)"]
heroes: Warrior(4), Elf(2, {fire, ice}), Mechanic(3, {D:1}), Princess(3, {D:2}, 1)
spells: kit, Selection(true), 2 Teleport(1)
constraints:
  - dist(A, Z) < dist(A, T) + 1
  - (M, M') No hero goes below 0 HP
  - M' is solvable
bonuses:
  - Some two O rooms are 3 apart
  - Every hero dies holding exactly 2 gold
variants:
  - Some room is at distance 2 from both A and Z
mirrors:
  - {name: M', rooms: "A, Z, trap, 4*D(-1)", heroes: "Gunner(1, 2)"}
tiles:
  Z: ["##.##", "#g.d#", ".....", "#.l.#", "##.##"]
