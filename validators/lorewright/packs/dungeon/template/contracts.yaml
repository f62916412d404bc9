- id: apprentice
  title: The Apprentice's Contract
  cost: 0
