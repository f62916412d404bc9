import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


@pytest.fixture
def project(units):
    units.append("lorewright.yaml", "    schema: schemas/unit.yaml\n")
    return units.write("units/a.yaml", "hp: 1\n")


@pytest.mark.parametrize(
    "ref",
    [
        "parts/hp.json",
        "./parts/hp.json#",
        "https://game.example/v1/parts/hp.json",
        "urn:game:hp",
        "parts/hp.json#/definitions/a%20b~1c",
        "#named",
    ],
)
def test_a_ref_resolves_among_the_projects_own_schemas(project, ref):
    hp = {"$id": "urn:game:hp", "minimum": 5, "definitions": {"a b/c": {"minimum": 5}}}
    unit = {
        "$id": "https://game.example/v1/unit.json",
        "properties": {"hp": {"$ref": ref}},
        "$defs": {"hp": {"$anchor": "named", "minimum": 5}},
    }
    project.write("schemas/parts/hp.json", json.dumps(hp))
    project.write("schemas/unit.yaml", json.dumps(unit))
    project.write("units/a.yaml", "hp: »1\n").expect_one("schema", "at least 5")


@pytest.mark.parametrize(
    ("draft", "field", "written"),
    [
        ("04", {"minimum": 1, "exclusiveMinimum": True}, "»1"),
        ("07", {"items": [{"type": "integer"}, {"type": "string"}]}, "[1, »2]"),
        ("07", {"$ref": "#/definitions/big", "maximum": 0}, "»1"),
    ],
)
def test_a_schemas_own_draft_is_honoured(project, draft, field, written):
    schema = {
        "$schema": f"http://json-schema.org/draft-{draft}/schema",
        "properties": {"hp": field},
        "definitions": {"big": {"minimum": 5}},
    }
    project.write("schemas/unit.yaml", json.dumps(schema))
    found = project.write("units/a.yaml", f"hp: {written}\n").expect_one("schema")
    assert "at most" not in found.message


@pytest.mark.parametrize(
    ("schema", "phrase"),
    [
        ("type: »strng", "did you mean `string`"),
        ("required: »hp", "not valid JSON Schema"),
        ("$ref: »'#/$defs/hq'\n$defs: {hp: {}}", "did you mean `hp`"),
        ("$ref: »missing.json", "no schema file"),
        ("$ref: »../../outside.json", "not one of this project's"),
        ("$ref: »file:///outside.json", "not one of this project's"),
        ("$ref: »'#'", "back to itself"),
        ("allOf: [$ref: '#/$defs/a']\n$defs: {a: {$ref: »'#'}}", "back to itself"),
        ("properties: {hp: {pattern: »'('}}", "regular expression"),
        ("properties: {hp: {x-ref: »unti}}", "did you mean `unit`"),
        ("properties: {hp: {x-ref: {»too: unit}}}", "did you mean `to`"),
        ("»$dynamicRef: '#a'", "not supported"),
        ("properties: {hp: {»xref: unit}}", "did you mean `x-ref`"),
        ("contains: {»x-ref: unit}", "no meaning"),
        ("»[a]", "a schema is a map"),
    ],
)
def test_a_broken_schema_is_reported_at_its_own_line(project, schema, phrase):
    project.write("schemas/unit.yaml", schema).expect_one("project-file", phrase)


def test_references_that_double_at_each_step_are_refused(project):
    levels = {f"d{n}": {"anyOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
    schema = {"$ref": "#/$defs/d0", "$defs": {**levels, "d40": False}}
    assert project.write("schemas/unit.yaml", json.dumps(schema)).rules() == ["limit"]


@pytest.mark.parametrize("keyword", ["$ref", "$schema"])
def test_nothing_is_fetched(project, keyword):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        project.write("schemas/unit.yaml", f"{keyword}: http://127.0.0.1:{server.server_port}/s")
        done = project.run("validate")
        server.shutdown()
    assert (done.returncode, requests) == (2, [])


@pytest.mark.parametrize("key", ["", "007", "+1", "7"])
def test_a_malformed_schema_is_located_under_any_key(project, key):
    schema = f"properties: {{'{key}': {{additionalProperties: {{anyOf: »[]}}}}}}"
    project.write("schemas/unit.yaml", schema).expect_one("project-file", "not valid JSON Schema")
