# What `simulate`, `prove` and `play` use in place of the host game.
# Every number here is chosen. It is an assumption about the game, and none of it was measured.
id: the-dive
name: The Dive

policies:
  careful: {bankBelowHealth: 0.5}
  bold: {bankBelowHealth: 0.3}
  three-floors: {bankAtDepth: 2, bankBelowHealth: 0.3}

potions: 2
potionHeals: 25

floors:
  - encounters: 2
    each:
      damage: {min: 6, max: 30, chance: 0.35}
      seconds: {min: 40, max: 70}
      kills: {min: 2, max: 4}
      gold: {min: 4, max: 12}
      valuable: {min: 8, max: 20, chance: 0.6}
      gear: {min: 15, max: 30, chance: 0.2}
    guardian:
      damage: {min: 2, max: 16}
      seconds: {min: 20, max: 40}
      gold: {min: 8, max: 16}
  - encounters: 2
    each:
      damage: {min: 8, max: 44, chance: 0.4}
      seconds: {min: 40, max: 70}
      kills: {min: 2, max: 4}
      gold: {min: 6, max: 16}
      valuable: {min: 10, max: 26, chance: 0.7}
      gear: {min: 20, max: 40, chance: 0.25}
    guardian:
      damage: {min: 4, max: 28}
      seconds: {min: 20, max: 40}
      gold: {min: 12, max: 22}
      blueprints: {min: 1, max: 1, chance: 0.3}
  - encounters: 2
    each:
      damage: {min: 10, max: 58, chance: 0.4}
      seconds: {min: 45, max: 75}
      kills: {min: 2, max: 5}
      gold: {min: 8, max: 20}
      valuable: {min: 14, max: 32, chance: 0.8}
      gear: {min: 25, max: 55, chance: 0.3}
    guardian:
      damage: {min: 6, max: 44}
      seconds: {min: 25, max: 45}
      gold: {min: 16, max: 28}
      blueprints: {min: 1, max: 1, chance: 0.4}
  - encounters: 2
    each:
      damage: {min: 10, max: 70, chance: 0.45}
      seconds: {min: 45, max: 80}
      kills: {min: 3, max: 5}
      gold: {min: 10, max: 24}
      valuable: {min: 18, max: 40, chance: 0.9}
      gear: {min: 35, max: 70, chance: 0.35}
    guardian:
      damage: {min: 8, max: 56}
      seconds: {min: 25, max: 50}
      gold: {min: 20, max: 36}
      blueprints: {min: 1, max: 1, chance: 0.5}
  - encounters: 1
    each:
      damage: {min: 12, max: 76, chance: 0.45}
      seconds: {min: 50, max: 90}
      kills: {min: 3, max: 6}
      gold: {min: 12, max: 30}
      valuable: {min: 24, max: 50}
      gear: {min: 45, max: 90, chance: 0.4}
    guardian:
      damage: {min: 25, max: 110}
      seconds: {min: 60, max: 110}
      gold: {min: 40, max: 70}
      blueprints: {min: 1, max: 2}
      gear: {min: 70, max: 130}

biomes:
  saltmarsh: {damage: 1.15, loot: 1.4}
  kilns: {damage: 1.3, loot: 1.9}

walks:
  near: {seconds: 8, damage: {min: 0, max: 2}}
  far: {seconds: 20, damage: {min: 0, max: 8}}
  reserve: {seconds: 45, damage: {min: 2, max: 18}}

rivalDamage: {min: 4, max: 16, chance: 0.5}

# Each weight is for a stat that is 1 above its base: Sharpened's 25 takes 7.5% off damage.
stats:
  crit: {damage: -0.003, seconds: -0.002}
  critHeal: {healPerKill: 0.08}
  dashCdMul: {damage: 0.5}
  atkSpeedMul: {damage: -0.35, seconds: -0.6}
  magnetMul: {loot: 0.25}
