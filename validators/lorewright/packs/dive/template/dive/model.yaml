# What `simulate`, `prove` and `play` use in place of your game. These are assumptions:
# put in what you measure.
id: the-dive
name: The Dive

policies:
  careful: {bankBelowHealth: 0.4}

floors:
  - encounters: 2
    each: {damage: {min: 0, max: 6}, seconds: 50, kills: 2, gold: {min: 5, max: 15}}
    guardian: {damage: {min: 2, max: 10}, seconds: 30, gold: 15}
  - encounters: 2
    each: {damage: {min: 0, max: 14}, seconds: 55, kills: 3, valuable: {min: 15, max: 35}}
    guardian: {damage: {min: 4, max: 20}, seconds: 40, gear: {min: 20, max: 40, chance: 0.5}}
  - encounters: 1
    each: {damage: {min: 2, max: 16}, seconds: 60, kills: 3, gold: {min: 20, max: 40}}
    guardian: {damage: {min: 15, max: 60}, seconds: 80, gold: 50, blueprints: 1}

walks:
  lift: {seconds: 10}
  ladder: {seconds: 40, damage: {min: 0, max: 6}}

# Each point of armour takes 10% off damage.
stats:
  armour: {damage: -0.1}
