"""Values that a schema is likely to accept, and that an author is unlikely to have tried."""

from lorewright.values import as_list, copy_value, walk

ODD_TEXT = [
    *("0", "1", "-1", "null", "true", "a/b", "a:b", "a:2", "a.b", "a b", "a,b", "..", "-", "x"),
    *("{", "{}", "{0}", "{name}", "%", "%s %d", "\\", "'\"", "<b>&", "[x](y)", "|", "`", "$", "*"),
    *("two\nlines", "\ttab ", "\x1b[31m", "\x00", "\u202e", "\u2028", "é", "İß", "٣", "²", "🂡"),
    *("party", "npc:x", "recruit:x", "portal", "battle", "random", "floor", "None", "kind", "type"),
    *("__class__", "long " * 80, "", " "),
]
NUMBERS = [0, 1, -1, 2, 3, 7, 50, 1_000, 10**9, 2**53, 0.0, 1.0, 2.0, 0.5, 2.5, 1e-9, 0.999999]
_DEEPEST = 4


def branches_of(schema):
    """Those of a union whose branches are each a whole shape, and not a list of needed fields."""
    return [
        branch
        for each in schema.always
        for branch in each.parts("oneOf") + each.parts("anyOf")
        if branch.lookup("type")
    ]


def narrowed(schema, value):
    return next((narrowed(b, value) for b in branches_of(schema) if b.accepts(value)), schema)


def for_child(schema, step):
    return next((part for each in schema.always for part in each.for_child(step)), None)


def sort_of(schema):
    """The same for all the fields that refer to one definition."""
    while schema.ref:
        schema = schema.ref
    return schema


class Inventor:
    def __init__(self, chance, content, seen):
        """`seen` has the content's own values, by the sort of their schema."""
        self.chance = chance
        self._content = content
        self._seen = seen

    def borrowed(self, schema):
        return copy_value(self.chance.choice(self._seen.get(sort_of(schema)) or [None]))

    def value(self, schema, record, depth=0):
        chance = self.chance
        if depth and chance.random() < 0.3 and (found := self.borrowed(schema)) is not None:
            return found
        if branches := branches_of(schema):
            return self.value(chance.choice(branches), record, depth)
        if (constant := schema.lookup("const")) is not None:
            return constant
        if choices := schema.lookup("enum"):
            return chance.choice(choices)
        match chance.choice(as_list(schema.lookup("type") or "string")):
            case "object":
                return self._map(schema, record, depth)
            case "array":
                return self._list(schema, record, depth)
            case "integer" | "number":
                return self.number(schema)
            case "boolean":
                return chance.random() < 0.5
            case "null":
                return None
        return self.text(schema, record)

    def number(self, schema):
        """Mostly within its bounds, and often on one."""
        bounds = [schema.lookup(name) for name in ("minimum", "maximum")]
        numbers = NUMBERS + 3 * [each for each in bounds if each is not None]
        allowed = [each for each in numbers if schema.accepts(each)]
        return self.chance.choice(allowed if allowed and self.chance.random() < 0.9 else numbers)

    def text(self, schema, record):
        if (names := self.names(schema, record)) and self.chance.random() < 0.95:
            return self.chance.choice(names)
        if self.chance.random() < 0.5 and isinstance(found := self.borrowed(schema), str):
            return found
        return self.chance.choice(ODD_TEXT)

    def names(self, schema, record):
        """What a reference could name. The record's own id is likelier than any other."""
        target = schema.lookup("x-ref")
        target = target.get("to") if isinstance(target, dict) else target
        if isinstance(target, str):
            ids = list(self._content.shelves[target].by_id)
            return ids + [record.id] * (record.id in ids) * (1 + len(ids) // 5)
        if target or schema.path[-1:] in (("next",), ("speaker",)):
            return [part["id"] for _, part in walk(record.value) if _has_id(part)]
        return list(self._content.shelves["dialogue"].by_id) if "jump" in schema.path[-1:] else []

    def key(self, schema, record):
        """A field that the schema names, or else a key of a map."""
        if schema.fields:
            return self.chance.choice(list(schema.fields))
        names = next((part for each in schema.always for part in each.parts("propertyNames")), None)
        return self.text(names, record) if names else self.chance.choice(ODD_TEXT)

    def child(self, schema, step, record, depth=0):
        part = for_child(schema, step)
        return self.value(part, record, depth + 1) if part else self.chance.choice(ODD_TEXT)

    def _map(self, schema, record, depth):
        extra = self.chance.choice([0, 1, 1, 2]) if depth < _DEEPEST else 0
        keys = [
            *(schema.lookup("required") or ()),
            *(self.key(schema, record) for _ in range(extra)),
        ]
        return {key: self.child(schema, key, record, depth) for key in keys}

    def _list(self, schema, record, depth):
        size = self.chance.choice([0, 1, 2, 3]) if depth < _DEEPEST else 0
        size = max(size, schema.lookup("minItems") or 0)
        items = [self.child(schema, index, record, depth) for index in range(size)]
        names = self.names(schema, record)
        return [self.chance.choice(names) for _ in items] if names else items


def _has_id(part):
    return isinstance(part, dict) and isinstance(part.get("id"), str) and "kind" not in part
