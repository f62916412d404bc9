version: 1
kinds:
  item:
    files: items/*
    id: id
    schema:
      additionalProperties: false
      properties:
        id: {type: string}
        weight: {type: number, maximum: 5000}
        rare: {type: boolean}
        made: {type: string}
        parts: {type: array, items: {type: string, x-ref: item}}
        sale: {type: object, properties: {price: {type: integer}}}
        drops: {type: array, items: {type: object, properties: {item: {x-ref: item}}}}
  unit:
    files: units/*
    records: $.unit
    id: id
    tagField: does
    refs: {$..foe: unit}
    schema: {properties: {hp: {type: integer}}, additionalProperties: {not: {type: "null"}}}
