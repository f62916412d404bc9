- id: CF-001
  title: Oil went below zero
  text: A long night burned more oil than the lamp held. It was mended, and came back.
  status: Resolved
  recurrence: 2  # from the second time, a test must name CF-001
  requirements: [LAMP-1]

- id: CF-002
  title: The design does not say whether a dry lamp can be lit again
  text: One page has it refilled at any well, and another has it replaced.
  status: Open
  recurrence: 1
  requirements: [LAMP-2]
