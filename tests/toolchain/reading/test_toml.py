import tomllib

import pytest

from formats import built, declare, fields
from lorewright.reading import toml_format
from lorewright.values import walk

INTRICATE = '''# [not.a.table]
title = "a # b" # c
"odd . key" = 'C:\\dir'
dotted . in.'here' = -1_000
long = """
one "quoted" \\""" [x]
ends""""
raw = \'\'\'it's \'\'\'\'
mixed = [ 1, [2.5, "]"], # note
  {a = {b = true}, c.d = 0x1F}, ]
empty = {}

[late.child]
"" = ""
[[unit]]
id = "rat"
[unit.stats]
hp = 3
[[unit.drops]]
item = "tail"
[ late ]
x = []
[[ unit ]]
id = "bät"
[[unit.drops]]
item = "wing"
'''


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_value_and_key_is_found_where_it_is_written(newline):
    text = INTRICATE.replace("\n", newline)
    (document,), _ = toml_format.parse(text)
    layout = toml_format.layout(text)
    for path, value in walk(document):
        found = layout.find(0, path)
        assert found.exact, path
        if not isinstance(value, dict | list):
            assert tomllib.loads("v = " + text[slice(*found.node.span)])["v"] == value
        if path and isinstance(path[-1], str):
            for span in (found.key.span, *found.key.repeats):
                assert list(tomllib.loads(text[slice(*span)] + " = 1")) == [path[-1]]
    assert len(layout.find(0, ("unit",)).key.repeats) == 4


def test_dates_are_text(folder):
    declare(folder, event={"files": "a.toml"})
    folder.write("a.toml", "day = 2026-01-31\nat = [2026-01-31 07:30:00]\n")
    assert built(folder)["event"]["a"] == {"day": "2026-01-31", "at": ["2026-01-31T07:30:00"]}


def test_faults_of_records(folder):
    schema = fields(["hp"], id="string", hp="integer", ally={"x-ref": "unit"})
    declare(folder, unit={"files": "a.toml", "records": "$.unit", "id": "id", "schema": schema})
    text = '[[unit]]\nid = "rat"\nhp = 1\nally = »"bta"\n\n»[[unit]]\nid = "bat"\n'
    folder.write("a.toml", text).expect("unknown-reference", "schema")


@pytest.mark.parametrize(
    ("text", "rule", "phrase"),
    [
        ("a = 1\nb = »word\n", "toml-syntax", "quotes"),
        ("a = [1, »2\n", "toml-syntax", "unclosed"),
        ("a = 1\n  »a = 2\n", "duplicate-key", "already"),
        ("[a]\n»[a]\n", "duplicate-key", "already"),
        ("a = [»-inf]\n", "unsupported-value", "inf"),
        ("a = »" + "9" * 5_000, "limit", "digits"),
        ("a = " + "[" * 100 + "»" + "[" * 50_000, "limit", "nested"),
        ("a" + ".a" * 100 + "»" + ".a" * 50_000 + " = 1", "limit", "nested"),
        ("»# nothing\n", "empty-file", "no records"),
    ],
    ids=lambda value: value[:20],
)
def test_toml_mistakes(folder, text, rule, phrase):
    declare(folder, unit={"files": "a.toml", "records": "$.unit"})
    folder.write("a.toml", text).expect_one(rule, phrase)
