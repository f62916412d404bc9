# `closesAt` is a share of `map.roundTime`.
lift: {name: The lift, closesAt: 0.6}
ladder: {name: The long ladder, reserve: true}
