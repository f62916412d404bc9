# A stat that a card changes must be read: by the engine, or by the host game.
# `chosen: true` marks a base that the Dive's design leaves open.

maxhp: {base: 100, readByEngineAs: maxHealth, chosen: true, blurb: Full health.}
depthBonusAdd: {base: 0, readByEngineAs: depthBonus, blurb: Added to each descent's bonus.}
safeSlots: {base: 1, readByEngineAs: pocketSlots, blurb: How many items the safe pocket holds.}

crit: {base: 0, whole: true, readByHost: true, blurb: "Extra damage of a flank crit, in percent."}
critHeal: {base: 0, readByHost: true, blurb: How much a flank crit heals.}
dashCdMul: {base: 1, readByHost: true, blurb: A factor on the dash's cooldown.}
atkSpeedMul: {base: 1, readByHost: true, blurb: A factor on attack speed.}
magnetMul: {base: 1, readByHost: true, blurb: A factor on the pickup radius.}
