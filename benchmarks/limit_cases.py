"""Small projects that go past one limit each, and others that stay just under one."""

import json
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from lorewright import limits

Files = dict[str, str]
Cases = dict[str, Callable[[], Files]]

_MIB = 2**20
_SLOW_TEXT = "a" * 60 + "!"


def project(content: str, name: str = "a.yaml", rules: Any = None, **kind: Any) -> Files:
    settings = {"version": 1, "kinds": {"unit": {"files": f"units/{name}", **kind}}}
    settings |= {"rules": rules} if rules else {}
    return {"lorewright.yaml": json.dumps(settings), f"units/{name}": content}


def with_schema(schema: Any, value: Any) -> Files:
    """The value is the field `v` of the one record, and `#/$defs` holds the schema's own."""
    whole = {"properties": {"v": schema}, "$defs": schema.pop("$defs", {})}
    files = project(json.dumps({"v": value}), "a.json", schema="unit.schema.json")
    return files | {"unit.schema.json": json.dumps(whole)}


def with_selector(selector: Any, value: Any) -> Files:
    rule = {"kind": "unit", "select": selector, "count": {"min": 0, "max": 10**9}, "message": "m"}
    return project(json.dumps({"v": value}), "a.json", {"counted": rule})


def with_rule(records: int, **rule: Any) -> Files:
    """The records are a ring, in which each names the next."""
    units = [{"id": n, "to": (n + 1) % records} for n in range(records)]
    rules = {"costly": {"kind": "unit", "message": "m", **rule}}
    return project(json.dumps(units), "a.json", rules, id="id", refs={"$.to": "unit"})


def with_reference(pattern: str, texts: list[str]) -> Files:
    refs = {"$.v": {"to": "unit", "pattern": pattern}}
    return project(json.dumps({"v": texts}), "a.json", refs=refs)


def nested(levels: int, innermost: Any, wrap: Callable[[Any], Any] = lambda v: {"a": v}) -> Any:
    return reduce(lambda inner, _: wrap(inner), range(levels), innermost)


def _lines(line: Callable[[int], str], number: int) -> str:
    return "".join(f"{line(n)}\n" for n in range(number))


def _aliases(wrap: str, copies: int, levels: int) -> Files:
    def level(n: int) -> str:
        return f"a{n + 1}: &a{n + 1} " + wrap.format(", ".join([f"*a{n}"] * copies))

    return project("a0: &a0 x\n" + _lines(level, levels))


def many_aliased_files(copies: int, levels: int, number: int, **kind: Any) -> Files:
    text = _aliases("[{}]", copies, levels)["units/a.yaml"]
    files = project(text, files="units/*.yaml", **kind)
    return files | {f"units/{n}.yaml": text for n in range(number)}


def _heirs(fields: int, heirs: int) -> Files:
    parent = "- id: base\n" + _lines(lambda n: f"  f{n}: 0", fields)
    text = parent + _lines(lambda n: f"- {{id: u{n}, parent: base}}", heirs)
    return project(text, id="id", inherit="parent")


def conditional(branches: int, records: int) -> Files:
    """Each record has the reference that its own branch marks. The last names no unit."""
    parts = [
        {
            "if": {"properties": {"kind": {"const": f"k{n}"}}, "required": ["kind"]},
            "then": {"properties": {f"f{n}": {"x-ref": "unit"}}},
        }
        for n in range(branches)
    ]
    units = [{"id": n, "kind": f"k{n % branches}", f"f{n % branches}": 0} for n in range(records)]
    units.append({"id": "last", "kind": "k1", "f0": "not a reference", "f1": "nobody"})
    files = project(json.dumps(units), "a.json", id="id", schema="unit.schema.json")
    return files | {"unit.schema.json": json.dumps({"allOf": parts})}


def _doubling(keyword: str) -> Files:
    defs = {str(n): {keyword: [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)}
    return with_schema({"$ref": "#/$defs/0", "$defs": defs | {"40": {"type": "null"}}}, 1)


def _closed(keyword: str) -> Callable[[Any], Any]:
    return lambda inner: {"anyOf": [inner, {"type": "null"}], keyword: False}


def _untagged_union(innermost: Any) -> Files:
    inner = {"type": "object", "properties": {"a": {"$ref": "#/$defs/node"}}}
    node = {"anyOf": [inner | {"maxProperties": n} for n in range(1, 6)]}
    return with_schema({"$ref": "#/$defs/node", "$defs": {"node": node}}, nested(90, innermost))


def _chain_at_each_level() -> Files:
    defs: Any = {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}]} for n in range(45)}
    defs["45"] = {"type": "object", "properties": {"a": {"$ref": "#/$defs/0"}}}
    return with_schema({"$ref": "#/$defs/0", "$defs": defs}, nested(95, 1))


def _coins(length: int) -> str:
    """Text in which few runs of letters repeat."""
    bits = "".join(f"{n * 2_654_435_761 % 2**32:b}" for n in range(length // 31))
    return bits.translate(str.maketrans("01", "ab"))


FILES: Cases = {
    "file size": lambda: project("#" * (limits.FILE_BYTES + 1)),
    "entries of a file": lambda: project("a: [" + "0," * 8_000_000 + "]"),
    "records of a document": lambda: project("[" + "0," * limits.RECORDS_IN_A_DOCUMENT + "0]"),
    "documents of a file": lambda: project("a\n...\n" * 2_700_000),
    "digits": lambda: project("a: " + "9" * 100_000),
    "nesting by dashes": lambda: project("- " * 50_000 + "x"),
    "nesting by dashes and tabs": lambda: project("- \t" * 50_000 + "x"),
    "nesting by question marks": lambda: project("? " * 50_000 + "x"),
    "nesting by colons": lambda: project("? a\n" + ": - ? " * 20_000 + "x"),
    "nesting by indents": lambda: project(_lines(lambda n: " " * n + "a:", 3_000)),
    "nesting by indents, with CR": lambda: project("".join(" " * n + "a:\r" for n in range(3_000))),
    "nesting by two levels a line": lambda: project(_lines(lambda n: "  " * n + "- a:", 100)),
    "nesting by anchored keys": lambda: project(_lines(lambda n: " " * n + "&x a: !!map", 3_000)),
    "nesting by brackets": lambda: project("[" * 100_000),
    "nesting by braces": lambda: project("{a: " * 100_000),
    "nesting by brackets in a block": lambda: project("- " * 90 + "[a: " * 250 + "]" * 250),
    "nesting after a block of text": lambda: project(
        "--- |\na\n--- " + "[" * 50_000 + "]" * 50_000
    ),
    "nesting by aliases": lambda: _aliases("[" * 90 + "{}" + "]" * 90, 1, 200),
    "nesting in JSON": lambda: project("[" * 500_000 + "]" * 500_000, "a.json"),
    "nesting in TOML": lambda: project("a = " + "[" * 100_000, "a.toml"),
    "nesting by a dotted key": lambda: project("a" + '."a"' * 100_000 + " = 1", "a.toml"),
    "nesting in the project file": lambda: {"lorewright.yaml": "- " * 50_000 + "x"},
    "aliases that multiply": lambda: _aliases("[{}]", 9, 30),
    "aliases that merge": lambda: project(
        "a0: &a0 {x: 1}\n" + _lines(lambda n: f"a{n + 1}: &a{n + 1} {{<<: *a{n}, k{n}: *a{n}}}", 60)
    ),
    "aliases in many files": partial(many_aliased_files, 9, 6, 300),
    "aliases in many small files": partial(many_aliased_files, 7, 4, 3_000),
    "aliases of a long text": lambda: project(f"a: &a {'x' * _MIB}\nb: [{'*a, ' * 50_000}]"),
    "repeated keys": lambda: project("{" + "a," * 1_000_000 + "}"),
    "repeated keys in JSON": lambda: project("{" + '"a":1,' * 500_000 + '"a":1}', "a.json"),
    "columns of a table": lambda: project(
        ",".join(["id", *map(str, range(20_000))]) + "\n" + "a," * 20_000 + "a\n", "a.csv", id="id"
    ),
    "inherited values": lambda: _heirs(5_000, 5_000),
    "a line of heirs": lambda: project(
        "- {id: 0}\n" + _lines(lambda n: f"- {{id: {n + 1}, parent: {n}, f{n}: 0}}", 10_000),
        id="id",
        inherit="parent",
    ),
    "globs": lambda: project("a: 1", exclude="{a,b}" * 30),
}
SCHEMAS: Cases = {
    "a deep schema": lambda: with_schema(nested(200, {}, lambda inner: {"not": inner}), 1),
    "a large schema": lambda: with_schema({"properties": {n: {} for n in range(50_000)}}, 1),
    **{
        f"references that double in {keyword}": (lambda keyword=keyword: _doubling(keyword))
        for keyword in ("anyOf", "allOf", "oneOf")
    },
    "unevaluatedProperties": lambda: with_schema(
        nested(40, {"properties": {"a": True}}, _closed("unevaluatedProperties")), {"a": 1}
    ),
    "unevaluatedItems": lambda: with_schema(
        nested(40, {"prefixItems": [True]}, _closed("unevaluatedItems")), [1]
    ),
    "many branches, many items": lambda: with_schema(
        {"items": {"anyOf": [{"minimum": n} for n in range(9_000, -1, -1)]}}, [0] * 30_000
    ),
    "long numbers in a schema": lambda: with_schema({"enum": [2**62 + n for n in range(9_000)]}, 1),
    "faults of a record": lambda: with_schema({"items": {"type": "string"}}, [0] * 200_000),
    "a pattern that backtracks": lambda: with_schema({"pattern": r"^(a|aa)+\1$"}, _SLOW_TEXT),
    "the same under `not`": lambda: with_schema({"not": {"pattern": r"^(a|aa)+\1$"}}, _SLOW_TEXT),
    "the same in propertyNames": lambda: with_schema(
        {"propertyNames": {"pattern": r"^(a|aa)+\1$"}}, {_SLOW_TEXT: 1}
    ),
    "the same in patternProperties": lambda: with_schema(
        {"patternProperties": {r"^(a|aa)+\1$": False}}, {_SLOW_TEXT: 1}
    ),
    "a pattern that looks ahead": lambda: with_schema({"pattern": r"(?=.*\d)a"}, "a" * 300_000),
    "a long pattern over a long text": lambda: with_schema(
        {"pattern": "a[ab]{9000}[^ab]"}, _coins(1_000_000)
    ),
    "counts in a pattern": lambda: with_schema({"pattern": "((a{1000}){1000}){1000}"}, "a"),
    "groups in a pattern": lambda: with_schema({"pattern": "(" * 5_000 + ")" * 5_000}, "a"),
    "many large patterns": lambda: with_schema(
        {"allOf": [{"pattern": rf"\p{{L}}{{100}}{n}"} for n in range(2_000)]}, "a"
    ),
}
SELECTORS: Cases = {
    "a long selector": lambda: with_selector("$" + ".a" * 5_000, 1),
    "filters in filters": lambda: with_selector("$" + "..[?@" * 8 + "]" * 8, nested(90, 1)),
    "filters from the root": lambda: with_selector("$.v[?$.v[?$.v[?@ < 0]]]", [0] * 2_000),
    "descents after a filter": lambda: with_selector("$[?@]" + "..*" * 9, nested(90, 1)),
    "lists of selectors": lambda: with_selector("$" + "[*,*,*]" * 40, nested(90, 1)),
    "match() that backtracks": lambda: with_selector("$[?match(@, '(a|aa)+')]", _SLOW_TEXT),
    "search() with the content's pattern": lambda: with_selector(
        "$[?search(@[0], @[1])]", ["a", "(" * 5_000 + ")" * 5_000]
    ),
    "match() with large counts": lambda: with_selector("$[?match(@, '(a{9999}){9999}')]", "a"),
    "a reference's pattern": lambda: with_reference("(?:a|aa)+$", [_SLOW_TEXT]),
    "the same over many texts": lambda: with_reference("(?:a|aa)+$", ["a" * 24 + "!"] * 2_000),
    "counts in a reference's pattern": lambda: with_reference("(?:a{9999}){9999}", ["a"]),
}
RULES: Cases = {
    "unions that double": lambda: with_rule(
        1_000,
        select=[nested(10, "$", lambda inner: {"union": [[inner], [inner]]})] * 8,
        count={"min": 0},
    ),
    "all that each of 6,000 records reaches": lambda: with_rule(
        6_000, select=[{"reach": "unit"}], count={"min": 0}
    ),
}
PAST = FILES | SCHEMAS | SELECTORS | RULES


def _ending_in_a_fault(text: str, name: str = "a.yaml") -> Files:
    """The text ends with the field `last`, which names no unit."""
    return project(text, name, refs={"$.last": "unit"})


def _million_keys() -> str:
    return _lines(lambda n: f"k{n}: {n}", 1_000_000)


def _ordinary_records() -> Files:
    record = "- id: u{}\n  name: A unit with a name\n  stats: {{hp: 3, speed: 2}}\n  last: u0\n"
    texts = map(record.format, range(160_000))
    return project("".join(texts) + "- {id: z, last: nobody}\n", id="id", refs={"$.last": "unit"})


_NEARLY_ALL = limits.FILE_BYTES - 100
# Hard for a careless checker, and well within reach of a careful one.
AWKWARD: Cases = {
    "a union with no tag, 90 deep": lambda: _untagged_union({}),
    "the same with a fault": lambda: _untagged_union(1),
    "uniqueItems on large numbers": lambda: with_schema(
        {"uniqueItems": True}, [2**62 + n for n in range(20_000)] + [2**62]
    ),
    "an enum of many maps": lambda: with_schema(
        {"items": {"enum": [{"a": n} for n in range(2_000)]}}, [{"a": 1_999.0}] * 2_000
    ),
    "a long chain at each level, with a fault": _chain_at_each_level,
    "a repeat in a repeat": lambda: with_schema({"pattern": "^(a+)+$"}, _SLOW_TEXT),
    "descents in a row": lambda: with_selector("$" + "..*" * 9, nested(90, 1)),
    "descents in steps": lambda: with_selector(["$..*"] * 9, nested(40, 1)),
}
UNDER: Cases = {
    "16 MiB on one line": lambda: project("a: " + "x y " * (_NEARLY_ALL // 4)),
    "the same with a fault": lambda: _ending_in_a_fault(
        "{a: '" + "x" * _NEARLY_ALL + "', last: nobody}"
    ),
    "the same with 1,000 faults": lambda: project(
        json.dumps({"a": "x" * (_NEARLY_ALL - 10_000), "v": list(map(str, range(1_000)))}),
        refs={"$.v": "unit"},
    ),
    "the same with bad syntax": lambda: project("a: " + "x y " * (_NEARLY_ALL // 4) + ": b"),
    "a million keys": lambda: project(_million_keys()),
    "a million keys and a fault": lambda: _ending_in_a_fault(_million_keys() + "last: nobody\n"),
    "a million keys and a tag": lambda: project(_million_keys() + "last: !!str 1\n"),
    "a million keys and bad syntax": lambda: project(_million_keys() + "last: [\n"),
    "1,499,000 keys in braces": lambda: project(
        "{" + ",".join(f"k{n}" for n in range(limits.YAML_ENTRIES - 1_000)) + "}"
    ),
    "a million JSON keys and a fault": lambda: _ending_in_a_fault(
        json.dumps({f"k{n}": 0 for n in range(1_000_000)} | {"last": "nobody"}), "a.json"
    ),
    "160,000 records and a fault": _ordinary_records,
    "aliases of 900,000 values": lambda: _aliases("[{}]", 9, 6),
    **{
        f"{branches:,} `if`s over 10,000 records": partial(conditional, branches, 10_000)
        for branches in (20, 200, 2_000)
    },
    "all that each of 1,000 records reaches": lambda: with_rule(
        1_000, select=[{"reach": "unit"}, "$.*.id"], count={"min": 0}
    ),
    "a rule of several steps on 100,000 records": lambda: with_rule(
        100_000, select=[{"follow": "unit"}, {"usedBy": "unit"}, "$..*"], count={"min": 0}
    ),
    "an idle selector over a deep, long list": lambda: project(
        "a: " + "[" * 98 + "1," * 1_400_000 + "]" * 98, refs={"$.to": "unit"}
    ),
    "3,900,000 inherited fields": lambda: _heirs(1_000, 3_900),
}
