"""A project that uses every way of writing records, for the tests of sessions and editors."""

PROJECT = """\
version: 1
kinds:
  unit:
    files: units/*
    id: id
    schema: unit.schema.yaml
    inherit: {parent: parent, abstract: abstract, merge: {$.drops: append}}
    builtin: [nobody]
    rulesField: rules
  item:
    files: items/*
    records: $.*
    refs:
      $.icon: {asset: "icons/{}.svg"}
      $.maker: {to: unit, field: name}
      $.note: {to: item, pattern: "give (\\\\w+)"}
      $.from: item
  shop:
    files: shops/*
    id: id
    schema:
      properties:
        id: {}
        price: {type: integer, description: In coins.}
        open: {type: boolean}
        sells: {type: array, items: {x-ref: item}}
  proto:
    files: protos/*
    kindFrom: type
    id: id
    inherit: parent
    refs: {$.decal: decal, $.guard: unit}
rules:
  same-name: {kind: unit, select: $.name, unique: true, message: two units share a name}
  overhealed: {kind: unit, compare: {field: $.hp, atMost: $.most}, message: too healthy}
  laden: {kind: unit, select: "$.drops[*]", count: {max: 3}, message: too many drops}
  circular: {kind: item, select: $.from, acyclic: true, message: made of itself}
"""
UNIT_SCHEMA = """\
type: object
additionalProperties: false
required: [id, hp]
properties:
  id: {type: string}
  name: {type: string, description: What the player sees.}
  hp: {type: integer, description: Hit points.}
  most: {type: integer}
  size: {enum: [small, large], description: How much room it takes.}
  foe: {type: string, x-ref: unit, description: Whom it hunts.}
  drops: {type: array, items: {type: string, x-ref: item}}
  onHit: {$ref: "#/$defs/effect"}
  rules: {}
$defs:
  effect:
    oneOf:
      - description: Restores health.
        required: [kind, amount]
        additionalProperties: false
        properties: {kind: {const: Heal}, amount: {type: integer, description: How much.}}
      - description: Hands over an item.
        required: [kind, item]
        additionalProperties: false
        properties: {kind: {const: Give}, item: {type: string, x-ref: item}}
      - required: [kind, steps]
        additionalProperties: false
        properties: {kind: {const: Each}, steps: {type: array, items: {$ref: "#/$defs/effect"}}}
"""
FILES = {
    "lorewright.yaml": PROJECT,
    "unit.schema.yaml": UNIT_SCHEMA,
    "units/base.yaml": """\
- id: beast
  abstract: true
  hp: 3
  most: 5
  drops: [fang]
- id: rat
  parent: beast
  name: Rat
  foe: nobody
""",
    "units/cats.yaml": """\
- id: cat
  parent: rat
  name: Cat
  foe: rat
  drops: [fur]
  onHit: {kind: Give, item: fur}
- id: lion
  parent: [cat, beast]
  name: Lion
  hp: 9  # lorewright: allow overhealed -- a boss
""",
    "units/dogs.json": """\
[
  {"id": "dog", "name": "Dog", "hp": 4, "foe": "cat"},
  {"id": "pup", "name": "Pup", "parent": "dog",
   "rules": {"tame": {"message": "no foe", "schema": {"required": ["foe"]}}}}
]
""",
    "items/parts.yaml": "fang:\n  icon: fang\n  maker: Rat\nfur:\n  note: give fang\n",
    "items/tools.toml": '[knife]\nfrom = "fang"\nmaker = "Dog"\n\n[coat]\nfrom = "fur"\n',
    "icons/fang.svg": "<svg/>",
    "shops/town.csv": "id,price,sells\nsmith,3,knife|fang\ntailor,5,coat\n",
    "protos/walls.yaml": "- type: wall\n  id: brick\n  decal: moss\n  guard: dog\n",
    "protos/more.yaml": "- type: decal\n  id: moss\n- type: wall\n  id: ruin\n  parent: brick\n",
}
