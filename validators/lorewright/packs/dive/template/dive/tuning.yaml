# The engine reads all of these. One of your own needs `readByHost: true`.

dive.enabled:
  type: boolean
  value: true
  mode: reload
  blurb: Whether a run is a dive. When off, the portal banks and ends the run, and the clock kills.

dive.depthBonusPerFloor:
  type: number
  value: 0.25
  min: 0
  max: 2
  mode: live
  blurb: What each descent of this run adds to the multiplier on banked currency.

dive.healCardHpFrac:
  type: number
  value: 0.40
  min: 0
  max: 1
  mode: live
  blurb: A player who descends with less than this share of full health is always offered a heal.

dive.cardCount:
  type: integer
  value: 3
  min: 0
  max: 3
  mode: live
  blurb: The size of a descent's offer, which has one card of each category.

dive.cardHealFrac:
  type: number
  value: 0.45
  min: 0
  max: 1
  mode: live
  blurb: The share of full health that Patch Up gives back.

map.roundTime:
  type: number
  value: 180
  min: 30
  max: 1800
  mode: re-roll
  blurb: A floor's clock, in seconds. Each pad shuts at its own share of it.

extraction.closingInterval:
  type: number
  value: 45
  min: 0
  max: 600
  mode: live
  blurb: Under the older rules, the seconds from the portal's opening until the reserve pad shuts.

loot.blueprintValue:
  type: integer
  value: 25
  min: 0
  max: 1000
  mode: live
  blurb: What a blueprint counts for in the value of a haul.

rival.oppHaul:
  type: integer
  value: 4
  min: 0
  max: 100
  mode: live
  blurb: How many items in the bag tempt an opportunist near an open exit, before any descent.

rival.oppHaulPerDescent:
  type: integer
  value: 3
  min: 0
  max: 20
  mode: live
  blurb: How many more items it takes after each descent.

rival.oppHpFrac:
  type: number
  value: 0.25
  min: 0
  max: 1
  mode: live
  blurb: Below this share of full health, a player tempts an opportunist anywhere.

rival.oppFromBiome:
  type: integer
  value: 1
  min: 0
  max: 20
  mode: live
  blurb: The first biome that has opportunists, counting from 0.
