# In the order in which they unlock. The last floor of each is its boss floor.
old-mine:
  name: The Old Mine
  floors:
    - {guardian: the Foreman, pads: [lift, ladder], clock: false}
    - {guardian: the Foreman, pads: [lift, ladder]}
    - {guardian: the Worm, pads: [ladder]}
