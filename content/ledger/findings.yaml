- id: CF-001
  title: Room C is used, and never defined
  text: >-
    Levels of the Artillery contract list a room C, and no chapter says what it does. Such a level
    is read, and listed as unavailable.
  status: Open
  requirements: [FR-18, NFR-8]
