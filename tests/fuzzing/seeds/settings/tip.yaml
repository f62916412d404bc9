$id: https://game.example/tip
$schema: https://json-schema.org/draft/2020-12/schema
title: tip
type: object
required: [topic]
properties:
  topic: {$ref: "#/$defs/word", x-ref: {to: tip, field: text, optional: true}}
  number: {type: [integer, "null"], minimum: 1, multipleOf: 1}
  parts: {type: array, uniqueItems: true, items: {anyOf: [{$ref: "#/$defs/word"}, {$ref: part.json}]}}
  pairs: {items: {prefixItems: [{type: string, maxLength: 9}, {enum: [1, 2]}]}}
patternProperties: {^x-: {not: {const: 1}}}
dependentRequired: {icon: [text]}
if: {required: [see]}
then: {propertyNames: {minLength: 2}}
$defs: {word: {type: string, pattern: ^\w+$}}
