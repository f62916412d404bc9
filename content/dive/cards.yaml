patch:
  name: Patch Up
  category: body
  icon: ❤
  text: Heal at once.
  effects: [{kind: Heal}]

hide:
  name: Thick Hide
  category: body
  icon: 🛡
  text: Full health rises by 20%.
  effects: [{kind: MultiplyStat, stat: maxhp, factor: 1.2}]

blood:
  name: Bloodletting
  category: body
  icon: 🩸
  text: A crit from the flank gives health back.
  effects: [{kind: AddStat, stat: critHeal, amount: 0.12}]

sharp:
  name: Sharpened
  category: edge
  icon: 🗡
  text: A crit from the flank deals 25% more.
  effects: [{kind: AddStat, stat: crit, amount: 25}]

quick:
  name: Quickstep
  category: edge
  icon: 💨
  text: The dash is ready 20% sooner.
  effects: [{kind: MultiplyStat, stat: dashCdMul, factor: 0.8}]

steady:
  name: Steady Hands
  category: edge
  icon: 🎯
  text: Attack 20% faster.
  effects: [{kind: MultiplyStat, stat: atkSpeedMul, factor: 1.2}]

pocket:
  name: Deep Pockets
  category: greed
  icon: 🔒
  text: The safe pocket holds one more item.
  effects: [{kind: AddStat, stat: safeSlots, amount: 1}]

scav:
  name: Scavenger
  category: greed
  icon: 💰
  text: Each descent adds 10% more to the bonus.
  effects: [{kind: AddStat, stat: depthBonusAdd, amount: 0.10}]

magnet:
  name: Wide Magnet
  category: greed
  icon: 🧲
  text: Pick things up from 40% further away.
  effects: [{kind: MultiplyStat, stat: magnetMul, factor: 1.4}]
