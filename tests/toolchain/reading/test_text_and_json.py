import codecs
import os

import pytest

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


def test_an_older_encoding_is_named_at_its_first_byte(units):
    units.write("units/a.yaml", "hp: 1\nname: Zoë\n".encode("cp1252"))
    (found,) = units.check()
    assert (found.rule, found.location.line, found.location.column) == ("unreadable-file", 2, 9)
    assert "Windows-1252" in found.hint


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
        ('{"a": [1»,]}', "json-syntax", "comma"),
        ('{"a": 1\n »"b": 2}', "json-syntax", "comma"),
        ('{»// note\n"a": 1}', "json-syntax", "comments"),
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
