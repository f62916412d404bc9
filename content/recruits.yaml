- id: sister-maud
  class: bellringer
  stage: drowned-chapel
  x: 4
  y: 1
  conditions: [{kind: HealedBy}]
  dialogue: maud-mended
  unmetDialogue: maud-bleeding

- id: teague
  class: poacher
  stage: windfall-rows
  x: 1
  y: 3
  conditions: [{kind: ParticipatedInPincerWith}]
  dialogue: teague-impressed
  unmetDialogue: teague-unimpressed

# She comes with a boiler, which takes up four tiles.
- id: mrs-abara
  class: stoker
  stage: cider-press
  x: 2
  y: 2
  width: 2
  height: 2
  conditions: [{kind: PayGold, amount: 30}]
  dialogue: abara-terms
  unmetDialogue: abara-no-credit
