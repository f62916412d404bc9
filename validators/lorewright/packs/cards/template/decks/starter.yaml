# A deck's id is its file name.
cards:
  - {templateId: Explore, count: 8}
  - {templateId: Med Kit, count: 2}
