# A card carries a keyword as `Name` or `Name:N`.

Obstructed:
  description: Something is in the way. Explore works better on it.

Creature:
  description: It is alive.

Soaked:
  description: This card costs 1 more to clear for each point of Soaked on it.
  tax: {kind: ClearCostPerSelfKeyword}
