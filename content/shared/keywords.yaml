# A card carries a keyword as `Name` or `Name:N`. Written on the card, it stays for good.
# Applied by an effect, it drops by 1 each turn, unless it is `persistent`.

Obstructed:
  description: Something is in the way. Explore works better on it.

Creature:
  description: It is alive. Weapons work better on it.

Slow:
  description: It can be outrun.

Spore:
  description: Part of the overgrowth. Bloom counts these.

Denial:
  description: This card costs 1 more to clear for each point of Denial on it.
  tax: {kind: ClearCostPerSelfKeyword, costPer: 1}

Anger:
  description: Every hazard costs 1 more to clear for each card in hand that has Anger.
  tax: {kind: ClearCostPerKeywordCount, costPer: 1}
