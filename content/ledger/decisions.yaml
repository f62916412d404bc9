- id: ADR-1
  title: What no source defines is refused, with the reason
  text: >-
    A guessed rule would make proofs about a game that nobody designed. So a level that needs one
    is kept and shown, but it is not played.
  requirements: [FR-4, FR-18, FR-22, NFR-8]
  findings: [CF-001]
