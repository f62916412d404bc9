version: 1
ignore: [drafts]
severity: {empty-file: error, unclaimed-file: "off"}
waivers: [{rule: lost, record: "tip:b/2", file: tips/a.yaml, path: [], reason: to come}]
kinds:
  tip:
    files: ["{tips,hints}/**/[a-c]*.y?ml"]
    exclude: tips/old*
    records: $.tips[*]
    id: [topic, number]
    header: [author]
    builtin: [none]
    schema: tip.yaml
    refs:
      $..see: {to: [{local: "$.parts[*].name"}, tip], none: [""]}
      $.text: {to: tip, field: topic, pattern: "<(.+?)>"}
      $.icon: {asset: "icons/{}.svg"}
      $.pairs: {to: tip, at: 0, prefix: "tip:"}
rules:
  twins: {kind: tip, message: twins, unique: {by: [$.topic, $.text], ignoreCase: true}}
  loop: {kind: tip, message: a loop, select: $.see, acyclic: true}
  lost: {kind: tip, message: lost, reachable: {from: [a/1], through: $.pairs}}
  late: {kind: tip, message: late, compare: {field: $.number, below: [$.see, follow: tip, $.*.number]}}
  heavy:
    - kind: tip
      message: too much
      when: "$[?$.number >= 1 && match($.topic, 'a.*')]"
      select: [union: ["$.parts[:2]", [usedBy: tip, $.*]], find: {name: p}, $..size]
      total: {max: 40}
    - {message: shared, select: [all: tip, "$[?length(@.parts) > 0].icon"], count: {min: 1}}
    - {kind: tip, message: whose, select: $.icon, exclusive: true}
    - {kind: tip, message: untitled, select: [reach: tip, $.*], schema: {required: [topic]}}
