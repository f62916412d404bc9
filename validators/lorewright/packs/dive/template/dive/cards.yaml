bandage:
  name: Bandage
  category: body
  text: Heal at once.
  effects: [{kind: Heal}]

stew:
  name: Hot Stew
  category: body
  text: Full health rises by 10.
  effects: [{kind: AddStat, stat: health, amount: 10}]

helmet:
  name: Miner's Helmet
  category: edge
  text: Gain 1 armour.
  effects: [{kind: AddStat, stat: armour, amount: 1}]

scales:
  name: Crooked Scales
  category: greed
  text: Each descent adds 15% more to the bonus.
  effects: [{kind: AddStat, stat: bonus, amount: 0.15}]
