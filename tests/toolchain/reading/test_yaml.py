import json
import os
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lorewright import limits
from lorewright.reading import json_format, yaml_format
from lorewright.reading import layout as layouts
from lorewright.reading.problems import UnreadableError
from lorewright.reading.yaml_careful import parse_carefully
from lorewright.values import value_at, walk
from lorewright.writing.yaml_text import block
from support import REPOSITORY

READERS = pytest.mark.parametrize("parse", [yaml_format.parse, parse_carefully])


def exactly(value):
    """Tells 1 from 1.0 and True, and sees the order of keys."""
    return json.dumps(value)


@READERS
@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ("[no, off, Yes, true, ~, '', 007]", [["no", "off", "Yes", True, None, "", 7]]),
        ("[1_000, 0b11, -0x1, 0X1F, .iNf, _1]", [["1_000", "0b11", "-0x1", "0X1F", ".iNf", "_1"]]),
        ("[0x1F, 0o17, 1e3, 2026-01-31, 12:30]", [[31, 15, 1000.0, "2026-01-31", "12:30"]]),
        ("a: 9007199254740993", [{"a": 2**53 + 1}]),
        ("007: a\ntrue: b\n1: c\n", [{"007": "a", "true": "b", "1": "c"}]),
        ("a: !!str 1\nb: !!float 1\n", [{"a": "1", "b": 1.0}]),
        ("", []),
        ("# only a comment\n", []),
        ("- a\n- b\n", [["a", "b"]]),
        ("---\n- a\n- b\n", [["a", "b"]]),
        ("a: 1\n---\n- b\n...\n---\nc: 3", [{"a": 1}, ["b"], {"c": 3}]),
        ("- &x {a: 1, b: 2}\n- {b: 3, <<: *x}\n", [[{"a": 1, "b": 2}, {"b": 3, "a": 1}]]),
        ("{<<: [{a: 1}, {a: 2, b: 2}], b: 3}", [{"a": 1, "b": 3}]),
        ("'<<': {a: 1}", [{"<<": {"a": 1}}]),
        ("- &x\n- *x\n", [[None, None]]),
        ("a: |+\r\n  x\r\n\r\nb: >\r\n  y\r\n  z\r\n", [{"a": "x\n\n", "b": "y z\n"}]),
        ("a:\t3\nb: {c:\td}\n?\te\n:\tf\n", [{"a": 3, "b": {"c": "d"}, "e": "f"}]),
        ("a: |\n", [{"a": ""}]),
        ("a: >+ # note\n\n", [{"a": "\n"}]),
        ("a: |\n  x\n  ", [{"a": "x\n"}]),
        ("a: |\n  x\n   ", [{"a": "x\n \n"}]),
        ("a: >2\n   x\n  y\n  z\n\n  w\n # note\nb: 1", [{"a": " x\ny z\nw\n", "b": 1}]),
        ("--- |\n# text\n--- >-\na\nb\n...\n", ["# text\n", "a b"]),
        ("- { a\n  b, c: d}\n- { e: f}\n", [[{"a b": None, "c": "d"}, {"e": "f"}]]),
        (
            '[a: 1, ? b, "c":d, {e, f: }]',
            [[{"a": 1}, {"b": None}, {"c": "d"}, dict.fromkeys("ef")]],
        ),
        ("[it's, \"]\", a#b, # ]\n '[']", [["it's", "]", "a#b", "["]]),
        ("? a\n? |\n  b\n: - c\n  - d\n?", [{"a": None, "b\n": ["c", "d"], "": None}]),
        ("a: &x\n- 1\nb: !!map\n  &k c: *x\nd: *k\n", [{"a": [1], "b": {"c": [1]}, "d": "c"}]),
        ("- !!str\n- &x\n- ! 1\n- !!null : !!%73tr 2\n", [["", None, "1", {"": "2"}]]),
        ("- !!set {a}\n- !!omap [b: 1]\n- !!binary QQ==\n", [[{"a": None}, [{"b": 1}], "QQ=="]]),
        ("%TAG !y! tag:yaml.org,2002:\n--- !y!int '1'\n...\n%YAML 1.2\n---\n", [1, None]),
        ("a: b\n  - c\n\n  d\ne:: ::f\n", [{"a": "b - c\nd", "e:": "::f"}]),
        ("[a -, {b: c - -}]", [["a -", {"b": "c - -"}]]),
        ("...\n# nothing\n...\n", []),
    ],
)
def test_values(parse, text, documents):
    assert exactly(parse(text)) == exactly([documents, []])


@pytest.mark.parametrize(
    ("text", "rule", "phrase"),
    [
        ("a:\n»\tb: 1\n", "yaml-syntax", "tab"),
        ("a:\n  b: 1\n  »\tc: 2\n", "yaml-syntax", "tab"),
        ("a:\n  »\tb: 1\n", "yaml-syntax", "tab"),
        ("a:\n  »\tb: 1\n  c: 2\n", "yaml-syntax", "tab"),
        ("a:\n»\xa0\xa0b: 1\n", "yaml-syntax", "U+00A0"),
        ("? a\n:»\t- b\n", "yaml-syntax", "tab"),
        ("- !!map\n»a: b\n", "yaml-syntax", "indentation"),
        ("- !!seq [a, b\n»c]\n- d\n", "yaml-syntax", "indentation"),
        ("--- |\na\n--- »@b\n", "yaml-syntax", "cannot start"),
        ("a: [b, »>c]\n", "yaml-syntax", "cannot start with `>`"),
        ("a: {b: »|c}\n", "yaml-syntax", "cannot start with `|`"),
        ('a: »"C:\\users"\n', "yaml-syntax", "backslash"),
        ("a:\n  b: 1\n »c: 2\n", "yaml-syntax", "indentation"),
        ("a:\n  b: 1\n   »c: 2\n", "yaml-syntax", "indentation"),
        ("a:\n  »b 1\n  c: 2\n", "yaml-syntax", "key: value"),
        ("a:\n  c: 2\n  »b:1\n  d: 3\n", "yaml-syntax", "space after the colon"),
        ("a: Odda»: hello\n", "yaml-syntax", "quotes"),
        ('a: »"open\nb: "closed"\n', "yaml-syntax", "never closed"),
        ("a: 'it'»s'\n", "yaml-syntax", "quotes end"),
        ("a:\n  x: »[1, 2\n  y: [3]\n", "yaml-syntax", "never closed"),
        ("a: {b: 1 c»: 2}\n", "yaml-syntax", "comma"),
        ("a: »[Sighs] Fine.\n", "yaml-syntax", "quotes"),
        ("a: »@home\n", "yaml-syntax", "quotes"),
        ("a: &base 1\nb: »*bsae\n", "yaml-syntax", "did you mean `base`"),
        ("a: &x 1\n---\nb: »*x\n", "yaml-syntax", "anchor"),
        ("»<<: base\n", "yaml-syntax", "merge key"),
        ("a: 1\n»<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> x\n", "yaml-syntax", "merge conflict"),
        ("»```yaml\na: 1\n```\n", "yaml-syntax", "Markdown code fence"),
        ("a: 1\n»```\n", "yaml-syntax", "Markdown code fence"),
        ("a: x»\x1b[2J\n", "yaml-syntax", "control character"),
        ("a: 1\n»\ufeffb: 2\n", "yaml-syntax", "byte order mark"),
        ("é😀: 1\n»é😀: 2\n", "duplicate-key", "twice"),
        ('1: a\n»"1": b\n', "duplicate-key", "twice"),
        ("a: [»1e999]\n", "unsupported-value", "JSON"),
        ("a: &x [»*x]\n", "unsupported-value", "itself"),
        ("? »[a]\n: b\n", "unsupported-value", "key"),
        ("a: »!!int x\n", "yaml-syntax", "tag"),
        ("a: »" + "9" * 5_000, "limit", "digits"),
    ],
)
def test_a_mistake_is_reported_where_it_was_made(units, text, rule, phrase):
    units.write("units/a.yaml", text).expect_one(rule, phrase)


@READERS
def test_nesting_up_to_the_limit_is_read(parse):
    text = "".join(" " * n + "a:\n" for n in range(limits.NESTING))
    assert max(len(path) for path, _ in walk(parse(text)[0][0])) == limits.NESTING
    with pytest.raises(UnreadableError, match="nested"):
        parse(text + " " * limits.NESTING + "a:\n")


def test_ordinary_content_takes_the_native_path():
    for path in (REPOSITORY / "content").rglob("*.yaml"):
        assert yaml_format.parse_natively(path.read_text(encoding="utf-8")), path


@given(st.lists(st.text("01_.-+eExXobinfNa", min_size=1, max_size=6), min_size=1, max_size=4))
def test_both_paths_agree_on_what_is_a_number(words):
    text = "".join(f"- {word}\n" for word in words)
    if (native := yaml_format.parse_natively(text)) is not None:
        assert exactly(native) == exactly(parse_carefully(text)[0])


TEXT = st.text(string.printable + "é😀\x85\u2028", max_size=12) | st.sampled_from(
    ["<<", "null", "1_000", "no", "0x1F", "- a", "a: b", "1e3", "=", "2026-01-31", "---"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)


@given(st.dictionaries(TEXT, VALUES, min_size=1, max_size=4))
def test_what_is_written_reads_back_and_every_value_has_a_position(value):
    text = block(value, spaced=(0, 2))
    for parse in (yaml_format.parse, parse_carefully):
        assert exactly(parse(text)) == exactly([[value], []])
    layout = yaml_format.layout(text)
    assert all(layout.find(0, path).exact for path, _ in walk(value))


@pytest.mark.parametrize("parse", [yaml_format.layout, json_format.layout])
def test_a_large_map_or_list_gives_the_same_positions(parse, monkeypatch):
    value = {"a": [1, {"b": [2, "]"]}, []], "c": {"d": None}}
    paths = [path for path, _ in walk(value)] + [("a", 3), ("c", "e")]
    texts = [json.dumps(value, indent=1)]
    if parse is yaml_format.layout:
        texts += [block(value), "x: &x {d: 1}\na: [1, *x]\nc: {<<: *x}\n"]

    def spans():
        found = [parse(text).find(0, path) for text in texts for path in paths]
        return [(each.node.span, each.key and each.key.span, each.exact) for each in found]

    expected = spans()
    monkeypatch.setattr(layouts, "_LARGE", 0)
    assert spans() == expected


def test_a_tag_directive_holds_for_one_document():
    documents, problems = yaml_format.parse("%TAG !! tag:a,1:\n--- !!int 1\n...\n--- !!int 1\n")
    assert documents == ["1", 1]
    assert [problem.rule for problem in problems] == ["unknown-tag"]


PIECES = [
    *"  \n\n\t:-?,[]{}#|>\"'a1",
    "\n ",
    "- ",
    "? ",
    ": ",
    "b: ",
    "&x ",
    "*x ",
    "|+\n ",
    "\n---\n",
]


def test_both_paths_agree_on_scrambled_text():
    scrambler = random.Random(1)
    read = 0
    for _ in range(300 * int(os.environ.get("LOREWRIGHT_FUZZ_ROUNDS", "12"))):
        text = "k: " + "".join(scrambler.choices(PIECES, k=scrambler.randint(1, 8))) + "\n"
        try:
            documents, problems = yaml_format.parse(text)
        except UnreadableError:
            continue
        layout = yaml_format.layout(text)
        for index, document in enumerate(documents if not problems else ()):
            assert all(layout.find(index, path).exact for path, _ in walk(document)), text
        assert exactly(parse_carefully(text)[0]) == exactly(documents), text
        read += 1
    assert read


@pytest.mark.parametrize("text", ["a:\n" + "  - x\n" * 40_000, "a: [" + "\n" * 40_000 + " x]\n"])
def test_a_fault_past_line_32768_has_its_position(units, text):
    units.append("lorewright.yaml", "    refs: {$.b: unit}\n")
    units.write("units/a.yaml", text + "b: »nobody\n").expect_one("unknown-reference")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@READERS
def test_the_yaml_test_suite(samples, parse, newline):
    cases = json.loads((samples / "yaml-test-suite" / "cases.json").read_bytes())
    assert cases
    for case in cases:
        text = case["yaml"].replace("\n", newline)
        if "error" in case:
            with pytest.raises(UnreadableError):
                parse(text)
            continue
        documents, problems = parse(text)
        assert documents == case["documents"], case["id"]
        assert {problem.rule for problem in problems} <= {"unknown-tag"}, case["id"]
        layout = yaml_format.layout(text)
        for index, document in enumerate(documents):
            assert all(layout.find(index, path).exact for path, _ in walk(document)), case["id"]


def test_the_yaml_test_suite_through_validate(samples, folder):
    """Each case is a file, and a rule reports every value in it."""
    cases = json.loads((samples / "yaml-test-suite" / "cases.json").read_bytes())
    everything = [{"union": ["$", "$..*"]}]
    rule = {"kind": "case", "select": everything, "schema": {"not": {}}, "message": "seen"}
    kinds = {"case": {"files": "cases/*", "records": "$", "id": False}}
    settings = {"version": 1, "kinds": kinds, "rules": {"seen": rule}}
    folder.write("lorewright.yaml", json.dumps(settings | {"severity": {"unknown-tag": "off"}}))
    for number, case in enumerate(cases):
        folder.write(f"cases/{number}.yaml", case["yaml"].encode())
    found = folder.check()
    for number, case in enumerate(cases):
        own = [each for each in found if each.location.file == f"cases/{number}.yaml"]
        rules = {each.rule for each in own}
        if "error" in case:
            assert rules & {"yaml-syntax", "unsupported-value"}, case["id"]
            continue
        assert rules <= {"seen", "empty-file"}, case["id"]
        assert "seen" in rules or not any(case["documents"]), case["id"]
        for each in (each for each in own if each.rule == "seen" and each.fault.place.path):
            place = each.fault.place
            value = value_at(case["documents"][place.document], place.path)
            if isinstance(value, str) and value.isalnum():
                assert value in each.location.source_line[each.location.column - 1 :], case["id"]


def test_quoted_text_that_goes_on_one_column_past_its_key_is_not_called_unclosed():
    with pytest.raises(UnreadableError, match="must be indented further") as raised:
        yaml_format.parse('a:\n  b: "x\n   y"\n')
    assert raised.value.problem.span == (14, 15)
