- id: mireholt-fens
  name: Mireholt Fens
  crawl: |-
    The Longmother has eight legs, and a town on her back. She has walked for three hundred years,
    because of what walks behind her.

    People call it the graft. Where it reaches, reeds come up hinged and the frogs tick. Where it
    reaches, spells stop halfway. The town has lately been buying a great many pulleys.

    At every step, a crew rides the drop line down to clear the ground and bring up what will burn.
    This spring, for the first time, the crews can hear her coming down harder on one side.
  stages:
    - {id: reed-beds, name: The Reed Beds, foes: 4, guests: [bonesetter]}
    - {id: drowned-chapel, name: The Drowned Chapel, foes: 6}

- id: ratchet-orchard
  name: The Ratchet Orchard
  crawl: |-
    The graft got here first. It has never done that before.

    Nine thousand apple trees stand in rows, and every bough that ever cracked in a gale has been
    splinted in brass. The fruit is perfect. It unscrews.

    Overhead, the last charmed streetlight in town has gone out, and the third leg on the left has
    begun to drag. The council has issued a statement that it has always dragged.
  stages:
    - {id: windfall-rows, name: Windfall Rows, foes: 6}
    - {id: cider-press, name: The Cider Press, foes: 7}

- id: the-cradle
  name: The Cradle
  crawl: |-
    Anything that limps for long enough walks in a circle.

    Ahead lies a valley with eight hollows in its floor, each the size of a market square. Cranes
    lean over them, furred with moss. Someone has kept the bearings greased.

    Nobody has ever steered the Longmother, though there is a wheel, and a man is paid to hold it.
    She is slowing down.
  stages:
    - {id: slipway, name: The Slipway, foes: 8}
    - {id: third-hollow, name: The Third Hollow, foes: 9}
    - {id: last-lift, name: The Last Lift, foes: 5}
