# In the order in which they unlock. The last floor of each is its boss floor.
# The Dive's design gives five floors, Thornwood, the Gatekeeper, and a first floor with no clock.
# The other biomes, the bosses and the number of pads are chosen.

thornwood:
  name: Thornwood
  chosen: true
  floors:
    - {guardian: the Gatekeeper, pads: [near, far, reserve], clock: false}
    - {guardian: the Gatekeeper, pads: [near, far, reserve]}
    - {guardian: the Gatekeeper, pads: [near, far, reserve]}
    - {guardian: the Gatekeeper, pads: [near, far, reserve]}
    - {guardian: the Briar King, pads: [near, far, reserve]}

saltmarsh:
  name: The Saltmarsh
  chosen: true
  floors:
    - {guardian: the Tollman, pads: [near, far, reserve]}
    - {guardian: the Tollman, pads: [near, far, reserve]}
    - {guardian: the Tollman, pads: [near, far, reserve]}
    - {guardian: the Tollman, pads: [far, reserve]}
    - {guardian: the Eel Mother, pads: [far, reserve]}

kilns:
  name: The Kilns
  chosen: true
  floors:
    - {guardian: the Stoker, pads: [near, far, reserve]}
    - {guardian: the Stoker, pads: [near, far, reserve]}
    - {guardian: the Stoker, pads: [far, reserve]}
    - {guardian: the Stoker, pads: [far, reserve]}
    - {guardian: the Unfired, pads: [near, reserve]}
