- id: apprentice
  title: The Apprentice's Contract
  cost: 0

- id: warden
  title: The Warden's Contract
  cost: 10
