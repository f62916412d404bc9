"""The quick pass before a declared rule changes nothing that is reported."""

import json
import random

import pytest

from lorewright.pipeline import declared

SELECTS = ["$.a", "$.a.b", "$.a[*]", "$..b", "$.a[0]", "$", "$.a[?@ == 1]", "$.aa"]
FORMS = [
    {"unique": True},
    {"unique": {"ignoreCase": True}},
    {"unique": {"within": "record"}},
    {"schema": {"type": "integer", "maximum": 1}},
    {"count": 0},
    {"count": 1},
    {"count": {"min": 2}},
    {"count": {"max": 1}, "when": "$.c"},
    {"total": {"max": 2}},
]


def value(chance, depth=2):
    shape = chance.choice(["scalar", "list", "map"] if depth else ["scalar"])
    if shape == "list":
        return [value(chance, depth - 1) for _ in range(chance.randrange(4))]
    if shape == "map":
        return {name: value(chance, depth - 1) for name in chance.sample("bc", chance.randrange(3))}
    return chance.choice([1, 1.0, "1", 2, True, None, "", "x", "X", "y"])


@pytest.mark.parametrize("seed", range(8))
def test_it_reports_what_the_whole_pass_does(folder, monkeypatch, seed):
    chance = random.Random(seed)
    units = [{name: value(chance) for name in "ac" if chance.random() < 0.8} for _ in range(12)]
    checks = [{"select": select, **form} for select in SELECTS for form in FORMS]
    rules = {f"r{n}": {"kind": "unit", "message": "no", **c} for n, c in enumerate(checks)}
    kinds = {"unit": {"files": "units.json", "id": False}}
    folder.write("lorewright.yaml", json.dumps({"version": 1, "kinds": kinds, "rules": rules}))
    folder.write("units.json", json.dumps(units))

    def said():
        return [(d.rule, d.location, d.hint, d.related) for d in folder.check()]

    screened = said()
    monkeypatch.setattr(declared, "suspects", lambda trial: trial.starts)
    assert screened == said()
    assert len({rule for rule, *_ in screened}) > 20
