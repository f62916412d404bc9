# JoinHero fills missing roles in this order.
- id: Healer
- id: Tank
- id: Mage
- id: Support
- id: Striker
- id: Ranged
