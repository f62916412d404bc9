# `closesAt` is a share of `map.roundTime`. The Dive's design gives no schedule, so this one is chosen.
near: {name: The near pad, closesAt: 0.5, chosen: true}
far: {name: The far pad, closesAt: 0.8, chosen: true}
reserve: {name: The reserve pad, reserve: true}
