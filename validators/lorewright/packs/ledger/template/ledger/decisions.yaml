- id: ADR-1
  title: Oil is counted in whole measures
  text: Whole numbers come out the same on every machine. The price is that nothing burns by halves.
  requirements: [LAMP-1]
