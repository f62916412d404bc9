import pytest

from formats import built, declare, fields

KIND = {"files": "a.yaml", "tagField": "sort"}


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("!Heal {amount: 2}", {"sort": "Heal", "amount": 2}),
        ("!type:Heal\n  amount: 2", {"sort": "Heal", "amount": 2}),
        ("!type:Heal", {"sort": "Heal"}),
        ("!type:Heal {}", {"sort": "Heal"}),
        ("!<Heal> {}", {"sort": "Heal"}),
        ("!Heal {sort: Heal}", {"sort": "Heal"}),
        ("!Dice 2d6", {"sort": "Dice", "value": "2d6"}),
        ("!type:Single 0.5", {"sort": "Single", "value": 0.5}),
        ("!Text ''", {"sort": "Text", "value": ""}),
        ("!add [a, !B c]", {"sort": "add", "value": ["a", {"sort": "B", "value": "c"}]}),
        ("\n- !type:A\n- !type:B\n  n: 1", [{"sort": "A"}, {"sort": "B", "n": 1}]),
        ("[&x !A {n: 1}, *x]", [{"sort": "A", "n": 1}] * 2),
        ("[&x !A {n: 1}, !B {<<: *x}]", [{"sort": "A", "n": 1}, {"sort": "B", "n": 1}]),
        ("!!str 1", "1"),
        ("Stop! Now", "Stop! Now"),
    ],
)
def test_a_tag_becomes_a_field(folder, written, value):
    declare(folder, spell=KIND).write("a.yaml", f"effect: {written}\nnext: 1\n")
    assert built(folder)["spell"]["a"] == {"effect": value, "next": 1}


@pytest.mark.parametrize(
    ("written", "rule", "phrase"),
    [
        ("!type:»Hael {amount: 1}", "schema", "did you mean `Heal`?"),
        ("!type:Heal\n  amount: »many", "schema", "whole number"),
        ("»!type:Heal", "schema", "missing field `amount`"),
        ("!Cast »b", "unknown-reference", "`b`"),
        ("!Heal {amount: 1, »sort: Cast}", "duplicate-key", "`tagField`"),
    ],
)
def test_faults_in_and_under_a_tag(folder, written, rule, phrase):
    heal = fields(["amount"], sort={"const": "Heal"}, amount="integer")
    cast = fields(sort={"const": "Cast"}, value={"x-ref": "spell"})
    declare(folder, spell=KIND | {"schema": fields(effect={"oneOf": [heal, cast]})})
    folder.write("a.yaml", f"effect: {written}\n").expect_one(rule, phrase)


def test_a_tag_with_no_field_to_become_is_an_error(folder):
    declare(folder, spell={"files": "a.yaml"}).write("a.yaml", "effect: »!Heal {}\n")
    folder.expect_one("unknown-tag", "`tagField`")


def test_a_tag_on_a_key_is_not_dropped(folder):
    declare(folder, spell=KIND).write("a.yaml", "effects:\n- »!Heal amount: 1\n")
    folder.expect_one("unknown-tag", "on a key")


def test_kinds_that_share_a_file_must_read_it_alike(folder):
    declare(folder, spell=KIND, other=KIND | {"tagField": "x"}).write("a.yaml", "a: 1\n")
    (found,) = folder.check()
    assert (found.rule, "its own `tagField`" in found.message) == ("project-file", True)
