# A deck's id is its file name.
name: What You Had On You
cards:
  - {templateId: Explore, count: 4}
  - {templateId: Sprint, count: 2}
  - {templateId: Barricade, count: 2}
  - {templateId: Med Kit, count: 1}
  - {templateId: Adrenaline, count: 1}
  - {templateId: Panic, count: 1}
