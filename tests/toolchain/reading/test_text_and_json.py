import codecs
import os

import pytest

from lorewright.pipeline.run import run_project
from lorewright.reading.source import read_source

SAVED = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "utf-16-le"),
    (b"", "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
]


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("mark", "encoding"), SAVED)
def test_every_way_of_saving_gives_the_same_values_and_positions(
    units, name, newline, mark, encoding
):
    units.append("lorewright.yaml", "    refs: {$.ally: unit}\n")
    text = '{"hp": 1,\n "name": "Zoë 😀", "ally": "b"}\n'.replace("\n", newline)
    units.write(f"units/{name}", mark + text.encode(encoding))
    source = read_source(units.root / "units" / name, name)
    assert source.documents == [{"hp": 1, "name": "Zoë 😀", "ally": "b"}]
    (found,) = units.check()
    assert (found.location.line, found.location.column, found.location.end_column) == (2, 27, 30)


@pytest.mark.parametrize(
    "name", ["Zoë", "Größe: „Maß“", "l\u2019épée « dorée »", "päättää", "¿Qué? 5 €", "AÇÃO"]
)
def test_windows_1252_is_read_and_can_be_written_back(units, name):
    saved = f'name: "{name}"\n'.encode("cp1252")
    source = read_source(units.write("units/a.yaml", saved).root / "units/a.yaml", "a.yaml")
    assert source.documents == [{"name": name}]
    assert source.encoding.encode(source.text) == saved


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Молот", "cp1251"),
        ("ゴブリン", "cp932"),
        ("哥布林", "gbk"),
        ("Bär", "cp850"),
        ("Tür", "mac-roman"),
        ("Młot", "cp1250"),
    ],
)
def test_another_encoding_is_not_taken_for_windows_1252(units, name, encoding):
    units.write("units/a.yaml", f"hp: 1\nname: {name}\n".encode(encoding))
    (found,) = units.check()
    assert (found.rule, found.location.line) == ("unreadable-file", 2)
    assert "`encoding`" in found.hint
    units.append("lorewright.yaml", f"    encoding: {encoding}\n")
    assert run_project(units.root).content.get("unit", "a")["name"] == name


def test_utf_8_with_a_stray_byte_is_named_at_that_byte(units):
    (found,) = units.write("units/a.yaml", "a: Zoë\n".encode() + b"b: Zo\xeb\n").check()
    assert (found.rule, found.location.line, found.location.column) == ("unreadable-file", 2, 6)


@pytest.mark.parametrize("name", ["klingon", "unicode_escape", "zip"])
def test_an_encoding_must_be_a_character_set(units, name):
    units.append("lorewright.yaml", f"    encoding: »{name}\n").expect_one("project-file", name)


def test_a_nul_does_not_silently_end_the_file(units):
    text = "name: a long enough line of text\n»\0hp: 1\n"
    units.write("units/a.yaml", text).expect_one("unreadable-file", "NUL")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_or_a_broken_link_is_reported_and_not_opened(units):
    (units.root / "units").mkdir()
    os.mkfifo(units.root / "units" / "a.yaml")
    (units.root / "units" / "b.yaml").symlink_to("missing.yaml")
    assert units.rules() == ["unreadable-file", "unreadable-file"]


@pytest.mark.parametrize(
    ("text", "rule", "phrase"),
    [
        ('{"a": [»,]}', "json-syntax", "comma"),
        ('{"a": [1,»,]}', "json-syntax", "comma"),
        ('{"a": 1\n »"b": 2}', "json-syntax", "comma"),
        ('{»# note\n"a": 1}', "json-syntax", "`//`"),
        ('{"a": 1} »/* note', "json-syntax", "never closed"),
        ('// it\'s "odd\n{"a": 1, /* x */ »"a": 2,}', "duplicate-key", "twice"),
        ("»// nothing yet\n", "empty-file", "no records"),
        ("{»'a': 1}", "json-syntax", "double quotes"),
        ('{"a": [»1\n', "json-syntax", "ends too early"),
        ('{"a": {"b": 1, »"b": 2}}', "duplicate-key", "twice"),
        ('{"a": »NaN}', "unsupported-value", "NaN"),
        ('{"a": »-1e999}', "unsupported-value", "1e999"),
        ('{"a": »"\\ud800"}', "unsupported-value", "surrogate"),
        ('{"a": »' + "9" * 5_000 + "}", "limit", "digits"),
        ("[" * 100 + "»" + "[" * 100_000, "limit", "nested"),
        ("» \n", "empty-file", "no records"),
    ],
    ids=lambda value: value[:20],
)
def test_json_mistakes(units, text, rule, phrase):
    units.write("units/a.json", text).expect_one(rule, phrase)


def test_a_whole_surrogate_pair_is_one_character(units):
    units.write("units/a.json", '{"a": "\\ud83d\\ude00"}')
    assert read_source(units.root / "units/a.json", "a.json").documents == [{"a": "😀"}]


COMMENTED = """/* a "block"
   of notes, ] */ {
  "url": "http://a/*b*/,]", // one " quote
  "allies": ["a", /* gone: "c", */ »"b", /* last */ ],
}
"""


@pytest.mark.parametrize("name", ["a.json", "a.jsonc"])
def test_json_may_have_comments_and_trailing_commas(units, name):
    units.append("lorewright.yaml", "    refs: {$.allies: unit}\n")
    units.write(f"units/{name}", COMMENTED).expect("unknown-reference")
    (document,) = read_source(units.root / "units" / name, name).documents
    assert document == {"url": "http://a/*b*/,]", "allies": ["a", "b"]}


@pytest.mark.parametrize("text", ['{"a": [1»,]}', '{»// note\n"a": 1}'])
def test_strict_json_has_neither(units, text):
    units.append("lorewright.yaml", "    format: strict-json\n")
    units.write("units/a.json", text).expect_one("json-syntax", "strict JSON")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"b": "// lorewright: x",\n// lorewright: allow RULE -- soon\n"ally": "b"}'),
        ("a.toml", 'b = "# lorewright: x"\nally = "b" # lorewright: allow RULE -- soon\n'),
    ],
)
def test_a_comment_can_waive(units, name, text):
    units.append("lorewright.yaml", "    refs: {$.ally: unit}\n")
    units.write(f"units/{name}", text.replace("RULE", "unknown-reference")).expect()
