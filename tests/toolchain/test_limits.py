import json
import tracemalloc

import pytest
from click.testing import CliRunner

from limit_cases import (
    AWKWARD,
    PAST,
    RULES,
    conditional,
    many_aliased_files,
    nested,
    project,
    with_rule,
    with_schema,
    with_selector,
)
from lorewright import limits, pacing
from lorewright.cli import main
from lorewright.faults import ProjectError
from lorewright.incremental.session import Session
from lorewright.pacing import Stopwatch
from lorewright.reading import cell_lists, yaml_format
from lorewright.schema import guarding
from lorewright.schema.subschema import Subschema
from lorewright.values import walk

# Too slow to make or to read at their full size. Lower limits stand in for them below.
LARGE = {
    *RULES,
    "documents of a file",
    *("entries of a file", "repeated keys", "repeated keys in JSON", "inherited values"),
    *("a line of heirs", "many branches, many items"),
    *("aliases in many files", "aliases in many small files"),
    *("faults of a record", "a long pattern over a long text", "nesting by indents, with CR"),
}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "SLOW_SECONDS", 0.02)
    monkeypatch.setattr(Stopwatch, "_reserve", 0.02)


@pytest.mark.parametrize("name", [name for name in PAST if name not in LARGE])
def test_past_a_limit_the_limit_is_all_that_is_reported(folder, impatient, name):
    assert folder.write_all(PAST[name]()).rules() == ["limit"]


@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("YAML_ENTRIES", project("a: [" + "0," * 50 + "]")),
        ("YAML_DOCUMENTS", project("---\na: 1\n" * 50)),
        ("YAML_DOCUMENTS", project("a: 1\r...\r" * 50)),
        ("PROBLEMS_IN_A_FILE", project("{" + "a," * 50 + "}")),
        ("PROBLEMS_IN_A_FILE", project("{" + '"a":1,' * 50 + "}", "a.json")),
        ("PROJECT_ALIAS_VALUES", many_aliased_files(4, 3, 2)),
        ("SCHEMA_VALUES", with_schema({"enum": list(range(50))}, 1)),
        ("FAULTS_IN_A_VALUE", with_schema({"items": {"type": "string"}}, [0] * 50)),
        (
            "INHERITED_COPIES",
            project(
                f"- {{id: 0, a: {dict.fromkeys(range(50), 0)}}}\n- {{id: 1, parent: 0, a: {{}}}}",
                id="id",
                inherit="parent",
            ),
        ),
    ],
)
def test_a_lowered_limit(folder, monkeypatch, limit, files):
    assert "limit" not in folder.write_all(files).rules()
    monkeypatch.setattr(limits, limit, 40)
    assert folder.rules().count("limit") == 1


def test_a_wide_schema_over_a_long_list(folder, impatient, monkeypatch):
    schema = {"items": {"anyOf": [{"minimum": n} for n in range(2_000, -1, -1)]}}
    monkeypatch.setattr(limits, "SCHEMA_SECONDS_PER_VALUE", 0)
    assert folder.write_all(with_schema(schema, [0] * 20_000)).rules() == ["limit"]


@pytest.mark.parametrize("name", AWKWARD)
def test_what_is_only_awkward_gets_its_answer(folder, name):
    fails = name.endswith(("a fault", "large numbers", "a repeat"))
    assert folder.write_all(AWKWARD[name]()).rules() == ["schema"] * fails


def test_a_slow_check_names_the_record_and_the_schema_and_cannot_be_waived(units, impatient):
    units.append("lorewright.yaml", "    schema: {properties: {v: {pattern: '^(a|aa)+\\1$'}}}\n")
    units.write("units/a.yaml", "v: aa\n")
    units.write("units/b.yaml", f"# lorewright: allow limit -- no\nv: »{'a' * 60}!\n")
    found = units.expect_one("limit", "too long")
    assert [where.file for where, _ in found.related] == ["lorewright.yaml"]
    assert units.write("units/b.yaml", "v: aa\n").rules() == []


@pytest.mark.parametrize(
    "loop",
    [
        *({name: [{"$ref": "#/$defs/a"}]} for name in ("allOf", "anyOf", "oneOf")),
        *({"if": True, name: {"$ref": "#/$defs/a"}} for name in ("not", "if", "then", "else")),
        *({name: {"b": {"$ref": "#/$defs/a"}}} for name in ("dependentSchemas", "dependencies")),
        {"$ref": "#/$defs/a/hidden", "hidden": {"allOf": [{"$ref": "#/$defs/a"}]}},
        {"$dynamicAnchor": "a", "$dynamicRef": "#a"},
        {"$ref": "#/$defs/a/hidden", "hidden": {"$recursiveRef": "#"}},
        {"$ref": "#/$defs/a/hidden", "hidden": {"enum": 1, "pattern": 2, "allOf": 3}},
    ],
    ids=json.dumps,
)
def test_a_schema_that_loops_or_hides_a_fault_is_refused(folder, loop):
    files = with_schema({"$ref": "#/$defs/a", "$defs": {"a": loop}}, {"b": 1})
    assert folder.write_all(files).rules() == ["project-file"]


@pytest.mark.parametrize(
    "pattern",
    [
        *(r"^(?!_)\w+$", r"^(?=.)\d+$", r"^(?=.)[\w-]+$", r"^(?=.)[^\W_]+$", r"^(?=.)[\D]+$"),
        *(r"\bab\b", r"^(?<x>a)\k<x>", r"^(?=.)\p{L}+$", r"^(?=.)\S\s\S$", r"(?<![$])1[$]?$"),
    ],
)
def test_a_guarded_pattern_means_what_it_means_to_the_validator(pattern):
    for text in ("ab", "ab\n", "é", "_a", "12", "\u0661", "a-b", "aa", "a b", "a\xa0b", "$1", "1$"):
        fits = guarding.timed(lambda text: guarding.text_fits(pattern, text), text)
        assert fits == guarding.matcher(pattern).is_valid(text), text


@pytest.mark.parametrize(
    ("extra", "differ"),
    [
        ([1.0], False),
        ([True, "1", None], True),
        ([{"a": 1, "b": [2]}, {"b": [2.0], "a": 1}], False),
    ],
)
def test_the_items_of_a_long_list_are_compared_as_json_schema_says(extra, differ):
    assert guarding.items_differ(True, [*range(100), *extra]) is differ


@pytest.mark.parametrize("draft", ["draft-04", "draft-07", "draft/2020-12"])
def test_a_union_of_hundreds_is_explained(folder, draft):
    branches = [
        {"required": ["k"], "properties": {"k": {"enum": [f"k{n}"]}, "a": {"type": "string"}}}
        | {"additionalProperties": False}
        for n in range(150)
    ]
    schema = {"$schema": f"http://json-schema.org/{draft}/schema", "oneOf": branches}
    folder.write_all(project("k: k7\na: »1\n", schema="unit.json"))
    folder.write("unit.json", json.dumps(schema)).expect_one("schema", "must be text")


def test_a_later_step_finds_each_value_once(folder):
    files = with_selector(["$..*", "$..*"], nested(3, 1))
    settings = files["lorewright.yaml"].replace('"min": 0, "max": 1000000000', '"min": 3, "max": 3')
    assert settings != files["lorewright.yaml"]
    assert folder.write_all(files | {"lorewright.yaml": settings}).rules() == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("a.yaml", f"a: {number}") for number in (".nan", "-.inf", "1e999", "!!float .NaN")),
        *(("a.yaml", text) for text in ("[a]: 1", "{a: 1}: 1", "- &k [a]\n- *k : 1", "&a [*a]")),
        *(("a.yaml", text) for text in ("&a {<<: *a}", 'a: "\\ud800"', '"\\udc00": 1')),
        *(("a.json", f'{{"a": {value}}}') for value in ("NaN", "-Infinity", "1e999", '"\\ud800"')),
        ("a.json", '{"\\udc00": 1}'),
        *(("a.toml", f"a = {value}") for value in ("nan", "[-inf]", "1e999")),
    ],
)
def test_what_json_cannot_hold_is_an_error(folder, name, text):
    assert folder.write_all(project(text, name)).rules() == ["unsupported-value"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "id: a\nn: {n}\nat: {at}\n"),
        ("a.json", '{{"id": "a", "n": {n}, "at": "{at}"}}'),
        ("a.toml", "id = 'a'\nn = {n}\nat = {at}\n"),
        ("a.csv", "id,n,at\na,{n},{at}\n"),
    ],
)
def test_dates_and_long_numbers_reach_the_bundle_as_written(folder, name, text):
    fields = {"n": 2**53 + 1, "at": "2026-01-31T07:30:00.123456789Z"}
    folder.write_all(project(text.format(**fields), name, id="id"))
    done = CliRunner().invoke(main, ["build", str(folder.root)])
    assert json.loads(folder.read("build/bundle/kinds/unit.json")) == {"a": {"id": "a"} | fields}
    assert "beyond 2^53" in done.stderr


def test_a_session_counts_the_aliases_of_files_that_it_does_not_read_again(folder, monkeypatch):
    monkeypatch.setattr(limits, "PROJECT_ALIAS_VALUES", 2_500)
    session = Session(folder.write_all(many_aliased_files(5, 4, 1)).root)
    assert session.run().report.records == 2
    folder.write("units/1.yaml", folder.read("units/a.yaml"))
    with pytest.raises(ProjectError) as raised:
        session.run()
    (cold,) = folder.check()
    assert [(f.place.source.name, f.message) for f in raised.value.faults] == [
        (cold.location.file, cold.message)
    ]
    folder.write("units/1.yaml", "a: 1")
    assert session.run().report.records == 3


def test_a_run_that_is_stopped_says_so_and_a_session_goes_on(folder, impatient):
    folder.write_all(PAST["a pattern that backtracks"]())
    result = CliRunner().invoke(main, ["validate", str(folder.root)])
    assert "Stopped while checking 1 record in 1 file: 1 error." in result.output
    session = Session(folder.root)
    report = session.run().report
    assert (report.was_stopped, report.records, report.errors) == (True, 1, 1)
    folder.write("units/a.json", '{"v": "aa"}')
    report = session.run().report
    assert (report.was_stopped, report.records, report.errors) == (False, 1, 0)


def _ifs(*tests, draft="https://json-schema.org/draft/2020-12/schema"):
    """Test 0 decides whether `then0` or `else0` is a reference, and so on."""
    parts = [
        {"if": test}
        | {way: {"properties": {f"{way}{n}": {"x-ref": "unit"}}} for way in ("then", "else")}
        for n, test in enumerate(tests)
    ]
    return {"$schema": draft, "allOf": parts}


@pytest.mark.parametrize(
    ("fields", "passed"),
    [
        ({"kind": "a"}, {0, 1}),
        ({"kind": "b", "size": 3}, {1, 2, 3}),
        ({"kind": "b", "size": 1}, {1}),
        ({"kind": 1.0}, {1}),
        ({"kind": True}, set()),
        ({"kind": ["a"]}, set()),
        ({}, {1}),
    ],
)
def test_each_of_several_ifs_gives_its_own_references(folder, fields, passed):
    large = {"size": {"minimum": 2}}
    schema = _ifs(
        {"properties": {"kind": {"const": "a"}}, "required": ["kind"]},
        {"properties": {"kind": {"enum": ["a", "b", 1]}}},
        {"properties": {"kind": {"const": "b"}} | large, "required": ["kind"]},
        {"properties": large, "required": ["size"]},
    )
    record = fields | {f"{way}{n}": "nobody" for way in ("then", "else") for n in range(4)}
    files = project(json.dumps(record), "a.json", schema="unit.schema.json")
    found = folder.write_all(files | {"unit.schema.json": json.dumps(schema)}).check()
    expected = {(f"then{n}" if n in passed else f"else{n}",) for n in range(4)}
    assert {each.path for each in found} == expected


def test_a_record_is_not_tried_against_the_ifs_of_other_kinds(folder, monkeypatch):
    asked, accepts = [], Subschema.accepts
    monkeypatch.setattr(Subschema, "accepts", lambda s, v: asked.append(s.path) or accepts(s, v))
    assert folder.write_all(conditional(50, 50)).rules() == ["unknown-reference"]
    assert 51 <= sum(path[-1:] == ("if",) for path in asked) <= 2 * 51


def _spend(monkeypatch, seconds, value, tick=1e-9, slowness=1):
    """A thousand checks, each of which takes so long by clocks of our own."""
    now = [0.0]
    monkeypatch.setattr(pacing, "perf_counter", lambda: now[0])
    monkeypatch.setattr(pacing, "thread_time", lambda: now[0] // tick * tick)
    monkeypatch.setattr(pacing, "_slowness", lambda: slowness)
    monkeypatch.setattr(Stopwatch, "_slowness", None)
    monkeypatch.setattr(Stopwatch, "_reserve", limits.SLOW_SECONDS)
    for _ in range(1_000):
        with Stopwatch(value, 0.001):
            now[0] += seconds


@pytest.mark.parametrize("machine", [{}, {"tick": 1 / 64}, {"slowness": 5}], ids=str)
def test_the_time_limit_is_the_same_with_a_coarse_clock_and_on_a_slow_machine(monkeypatch, machine):
    slowness = machine.get("slowness", 1)
    _spend(monkeypatch, 0.005 * slowness, [0] * 5, **machine)
    with pytest.raises(TimeoutError):
        _spend(monkeypatch, 0.008 * slowness, [0] * 5, **machine)


@pytest.mark.parametrize("command", ["init", "validate"])
def test_aliases_are_limited_where_files_are_read_to_find_the_kinds(folder, monkeypatch, command):
    monkeypatch.setattr(limits, "PROJECT_ALIAS_VALUES", 1_000)
    files = many_aliased_files(5, 4, 3, kindFrom="type")
    if command == "init":
        del files["lorewright.yaml"]
    result = CliRunner().invoke(main, [command, str(folder.write_all(files).root)])
    assert result.exit_code == (2 if command == "init" else 1)
    assert "add more than 1,000 values" in result.output


def test_files_past_their_own_limit_on_aliases_count_toward_the_project(folder):
    (found,) = folder.write_all(many_aliased_files(9, 30, 20, kindFrom="type")).check()
    assert "to the project" in found.message


def test_aliases_in_a_cell_are_not_expanded(monkeypatch):
    monkeypatch.setattr(yaml_format, "parse", lambda text: pytest.fail("it was expanded"))
    assert cell_lists.parse("{a: &a [1], b: *a}", "|").shape == "scalar"


_ANY_NUMBER = {"count": {"min": 0}}
_ALL_IDS = [{"all": "unit"}, "$.*.id"]


@pytest.mark.parametrize(
    ("rule", "is_stopped"),
    [
        ({"select": [{"reach": "unit"}]} | _ANY_NUMBER, True),
        ({"select": [nested(7, "$", lambda s: {"union": [[s], [s]]})]} | _ANY_NUMBER, True),
        ({"compare": {"field": "$.id", "atMost": _ALL_IDS}}, True),
        ({"compare": {"field": "$.to", "among": _ALL_IDS}}, False),
        ({"select": [{"follow": "unit"}, {"usedBy": "unit"}, "$..*"]} | _ANY_NUMBER, False),
    ],
)
def test_a_declared_rule_has_a_budget_that_grows_with_the_project(
    folder, monkeypatch, rule, is_stopped
):
    monkeypatch.setattr(limits, "RULE_STEPS", 100)
    found = folder.write_all(with_rule(200, **rule)).check()
    stop = ("limit", "the rule `costly` takes more than 24,100 steps")
    assert [(each.rule, each.message) for each in found] == [stop] * is_stopped
    session = Session(folder.root)
    for _ in range(2):
        assert [(d.rule, d.message) for d in session.run().report.diagnostics] == [
            stop
        ] * is_stopped
    folder.write_all(with_rule(200, select="$.id", **_ANY_NUMBER))
    assert not session.run().report.diagnostics


def test_running_out_of_memory_is_a_diagnostic(folder, monkeypatch):
    def exhaust(*_):
        raise MemoryError

    session = Session(folder.write_all(project("a: 1")).root)
    with monkeypatch.context() as patch:
        patch.setattr("lorewright.pipeline.run.link", exhaust)
        result = CliRunner().invoke(main, ["validate", str(folder.root), "--format", "json"])
        with pytest.raises(ProjectError, match="out of memory"):
            session.run()
    assert result.exit_code == 1
    assert [each["rule"] for each in json.loads(result.stdout)["diagnostics"]] == ["limit"]
    assert session.run().report.records == 1


def test_a_walk_is_in_source_order_and_holds_no_path_for_each_value():
    paths = [path for path, _ in walk({"a": [1, {"b": 2}, []], "c": 3})]
    assert paths == [(), ("a",), ("a", 0), ("a", 1), ("a", 1, "b"), ("a", 2), ("c",)]
    value = nested(90, [0] * 10_000)
    tracemalloc.start()
    try:
        assert sum(1 for _ in walk(value)) == 10_091
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
