# A card carries a keyword as `Name` or `Name:N`. Written on the card, it stays for good.
# Applied by an effect, it drops by 1 each turn, unless it is `persistent`.

Obstructed:
  description: Something is in the way.

Creature:
  description: It is alive.

Slow:
  description: It can be outrun.

Spore:
  description: Part of the overgrowth.

Concealed:
  description: It cannot be targeted while its value is more than your light.
  conceals: true

Denial:
  description: This card costs 1 more to clear for each point of Denial on it.
  tax: {kind: ClearCostPerSelfKeyword, costPer: 1}

Depression:
  description: This card costs 1 more to clear for each point of Depression on it.
  tax: {kind: ClearCostPerSelfKeyword, costPer: 1}

Lockdown:
  description: This card costs 1 more to clear for each point of Lockdown on it.
  persistent: true
  tax: {kind: ClearCostPerSelfKeyword, costPer: 1}

Reroute:
  description: This card costs 1 more to clear for each point of Reroute on it.
  persistent: true
  tax: {kind: ClearCostPerSelfKeyword, costPer: 1}

Anger:
  description: Every hazard costs 1 more to clear for each card in hand that has Anger.
  tax: {kind: ClearCostPerKeywordCount, costPer: 1}

Alarm:
  description: Every hazard costs 1 more to clear for each card in hand that has Alarm.
  tax: {kind: ClearCostPerKeywordCount, costPer: 1}

Bargaining:
  description: A hazard costs 1 more to clear for each point of Bargaining on the other cards in hand.
  tax: {kind: ClearCostPerOtherKeyword, costPer: 1}
