author: Wren
tips:
  - {topic: a, number: 1, text: Try <b>., icon: i, parts: [{name: p, see: p, size: 3}], see: b/2}
  - {topic: b, number: 2, pairs: [["tip:a/1", 2]]}
  - {topic: c d, number: 0, parts: [{kind: smal}, 3], x-a: 1, pairs: [[tip:z, 3]]}
