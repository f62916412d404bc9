"""Seeded damage to a real project. Whatever comes of it, the run must end in a report."""

import json
import os
import random

import pytest

from lorewright.faults import ProjectError
from lorewright.pipeline.emit import emit
from lorewright.pipeline.run import report_of, run_project
from lorewright.reading.source import read_source
from lorewright.report.json_report import render_json
from lorewright.report.text import TextReport
from lorewright.values import value_at, walk
from lorewright_engine import load_bundle

ROUNDS = int(os.environ.get("LOREWRIGHT_FUZZ_ROUNDS", "12"))
SCRAPS = [*"\t\n\r\0:-[]{}#&*!|>'\",?%@ é", "---\n", "<<: ", "&a ", "*a", "!!set ", "\\", "1e999"]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    2.0,
    10**30,
    "",
    " ",
    "x",
    "$",
    "..",
    "*",
    [],
    {},
    [None],
    {"a": 1},
]
PROJECT = """
ignore: [drafts]
severity: {dead-hook: error}
waivers: [{rule: schema, record: "card:Why", path: [effect], reason: to be damaged}]
kinds:
  tip:
    files: [tips/*.yaml]
    records: $.tips[*]
    id: [topic, number]
    builtin: [none]
    schema: tip.yaml
    refs:
      $..see: {to: [{local: "$.parts[*].name"}, tip], none: [""]}
      $.text: {to: card, pattern: "<(.+?)>"}
      $.icon: {asset: "content/portraits/{}.svg"}
"""
TIP_SCHEMA = """\
$id: https://game.example/tip
type: object
required: [topic]
properties:
  topic: {$ref: "#/$defs/word", x-ref: {to: keyword, field: description, optional: true}}
  parts: {type: array, items: {anyOf: [{$ref: "#/$defs/word"}, {required: [name]}]}}
patternProperties: {^x-: {not: {enum: [1]}}}
$defs: {word: {type: string, pattern: ^\\w+$}}
"""
TIPS = (
    "tips:\n- {topic: a, number: 1, text: Try <Bloom>., icon: scout, parts: [{name: p, see: p}]}\n"
)


def damage_text(random, path):
    data = path.read_bytes()
    start = random.randrange(len(data))
    end = start + random.choice([0, 0, 1, 5, 80, len(data)])
    return data[:start] + random.choice([*SCRAPS, ""]).encode() + data[end:]


def damage_values(random, path):
    documents = read_source(path, path.name).documents
    document = documents[0] if len(documents) == 1 else documents
    parts = list(walk(document))[1:]
    where, _ = random.choice(parts)
    holder = value_at(document, where[:-1])
    replacement = random.choice([random.choice(ODD_VALUES), random.choice(parts)[1]])
    if random.random() < 0.25:
        del holder[where[-1]]
    else:
        holder[where[-1]] = json.loads(json.dumps(replacement))
    return json.dumps(document, indent=1).encode()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("damage", [damage_text, damage_values])
def test_damage_gives_a_report_or_a_bundle_that_loads(content, tmp_path, damage, seed):
    content.append("lorewright.yaml", PROJECT).write_all(
        {"tip.yaml": TIP_SCHEMA, "tips/a.yaml": TIPS}
    )
    assert content.rules() == ["unused-waiver"]
    chance = random.Random(seed)
    paths = sorted(content.root.rglob("*.yaml"))
    for _ in range(ROUNDS):
        path = chance.choice(paths)
        original = path.read_bytes()
        path.write_bytes(damage(chance, path))
        try:
            run = run_project(content.root)
        except ProjectError as error:
            report = report_of(error)
            assert report.errors
        else:
            report = run.report
            if report.passes():
                emit(run, tmp_path / "bundle")
                assert load_bundle(tmp_path / "bundle").kinds
        assert len(json.loads(render_json(report))["diagnostics"]) == len(report.diagnostics)
        assert TextReport().diagnostics(report).count("-->") >= len(report.diagnostics)
        path.write_bytes(original)
