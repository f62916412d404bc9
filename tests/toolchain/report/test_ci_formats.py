import json
import os
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from lorewright.report.inert_markdown import prose
from lorewright.wording import quote
from repositories import UNITS, Repository, invoke, template
from support import Folder

ODD_FILE = "units/a, b: 100% é.json"
ODD_NAME = "x\n::error::y\r%0A]]><b>&\x1b\ufffe[a](http://example.com)"


@pytest.fixture
def game(tmp_path):
    """A project in a subfolder, with two errors and a warning."""
    root = Repository.made(tmp_path / "repository").root / "my game"
    odd = json.dumps([{"id": "bat", "ally": ODD_NAME}])
    folder = Folder(root).write_all({**UNITS, ODD_FILE: odd, "units/notes.txt": ""})
    return folder.append("units/a.yaml", '- {id: 😀, ally: "wicth"}\n')


def report(folder, format, *arguments, status=1):
    done = invoke(folder.root, "validate", "--format", format, *arguments)
    assert done.exit_code == status
    return done.stdout


def results(folder):
    return json.loads(report(folder, "sarif"))["runs"][0]["results"]


def apply_fix(top, result):
    (change,) = result["fixes"][0]["artifactChanges"]
    path = top / unquote(change["artifactLocation"]["uri"])
    (replacement,) = change["replacements"]
    region, lines = replacement["deletedRegion"], path.read_text().split("\n")
    line = lines[region["startLine"] - 1]
    before, after = line[: region["startColumn"] - 1], line[region["endColumn"] - 1 :]
    lines[region["startLine"] - 1] = before + replacement["insertedContent"]["text"] + after
    path.write_text("\n".join(lines))


def without_a_hook(folder):
    folder.write_all(template("cards"))
    return folder.edit("content/worlds/old-lighthouse/cards.yaml", "    onDraw: {kind: None}\n", "")


def test_annotations_are_escaped_and_named_from_the_top_of_the_repository(game):
    assert report(game, "github").split("\n")[:3] == [
        "::error file=my game/units/a%2C b%3A 100%25 é.json,line=1,endLine=1,col=24,endColumn=86,"
        "title=unknown-reference::unknown unit `x\\n::error::y\\r%250A]]><b>&\\x1b\\ufffe"
        "[a](http://example.com)`%0Ahint: use `rat`, `witch`, `😀` or `bat`, or define it",
        "::error file=my game/units/a.yaml,line=3,endLine=3,col=17,endColumn=24,"
        "title=unknown-reference::unknown unit `wicth`%0Ahint: did you mean `witch`?",
        "::warning file=my game/units/notes.txt,line=1,title=unclaimed-file::no kind claims this"
        " file, so nothing in it is checked%0Ahint: the kind `unit` would claim it as `notes.yaml`",
    ]


def test_without_git_names_start_at_the_workspace(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(folder.root.parent))
    folder.write_all(UNITS).edit("units/a.yaml", "ally: rat", "ally: imp")
    assert report(folder, "github").startswith("::error file=project/units/a.yaml,")


def test_junit_has_a_case_for_each_diagnostic(game):
    suites = ElementTree.fromstring(report(game, "junit"))
    assert (suites.get("tests"), suites.get("failures")) == ("3", "2")
    case = suites.find("testsuite/testcase")
    assert (case.get("file"), case.get("line")) == (f"my game/{ODD_FILE}", "1")
    assert "]]><b>&\\x1b" in case.find("failure").get("message")
    assert ElementTree.fromstring(report(game, "junit", "--strict")).get("failures") == "3"


def test_a_clean_project_is_a_test_that_passes(folder):
    suites = ElementTree.fromstring(report(folder.write_all(UNITS), "junit", status=0))
    assert (suites.get("tests"), suites.get("failures")) == ("1", "0")


def test_sarif_has_each_rules_help_and_each_place(game):
    (run,) = json.loads(report(game, "sarif"))["runs"]
    for result in run["results"]:
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"]
        assert "This fails" in rule["help"]["text"] and "```yaml" in rule["help"]["markdown"]
    first = run["results"][0]
    uri = first["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == "my%20game/units/a%2C%20b%3A%20100%25%20%C3%A9.json"
    assert "\\[a\\](http" in first["message"]["text"]


def test_fingerprints_differ_and_survive_a_move(game):
    game.append("units/a.yaml", "- {id: imp, ally: [elf, elf]}\n")
    before = [each["partialFingerprints"]["lorewright/v1"] for each in results(game)]
    game.write("units/z.yaml", "\n\n" + game.read("units/a.yaml").replace(", ", ",   "))
    (game.root / "units/a.yaml").unlink()
    after = [each["partialFingerprints"]["lorewright/v1"] for each in results(game)]
    assert sorted(set(before)) == sorted(after) and len(after) == 5


def test_applying_a_fix_mends_the_fault(game, folder):
    apply_fix(game.root.parent, results(game)[1])
    assert '{id: 😀, ally: "witch"}' in game.read("units/a.yaml")
    (result,) = results(without_a_hook(folder))
    apply_fix(folder.root, result)
    assert folder.rules() == []


@pytest.mark.parametrize(
    ("format", "phrase"),
    [
        ("sarif", '"executionSuccessful": false'),
        ("github", "::error file=my game/lorewright.yaml,line=4,"),
        ("junit", 'type="project-file"'),
    ],
)
def test_a_wrong_project_file_is_reported_in_the_format(game, format, phrase):
    assert phrase in report(game.edit("lorewright.yaml", "files", "fils"), format, status=2)


def test_sarif_fits_its_schema(game, folder):
    path = os.environ.get("LOREWRIGHT_SARIF_SCHEMA")
    if not path:
        pytest.skip("LOREWRIGHT_SARIF_SCHEMA does not name the schema of SARIF 2.1.0")
    schema = json.loads(Path(path).read_bytes())
    validator = jsonschema.validators.validator_for(schema)(schema)
    game.append("lorewright.yaml", "rules: {few: {kind: unit, select: $.id, count: 0, message: a}}")
    game.write("units/twice.yaml", "id: rat").write("units/broken.yaml", "a: [")
    for each in (game, without_a_hook(folder)):
        validator.validate(json.loads(report(each, "sarif")))
    validator.validate(json.loads(report(folder.write_all(UNITS), "sarif", status=0)))
    validator.validate(json.loads(report(game.write("lorewright.yaml", "["), "sarif", status=2)))


def test_search_checks_each_project_below_a_folder(game):
    top = game.root.parent
    Folder(top / "other").write_all(UNITS)
    assert invoke(top, "validate").exit_code == 2
    done = invoke(top, "validate", "--search")
    assert (done.exit_code, done.stdout.count("Checked")) == (1, 2)
    assert invoke(top, "validate", "--search", "--format=sarif").exit_code == 2


def test_one_file_name_stands_for_the_whole_project(game):
    assert "wicth" in report(game, "text", ODD_FILE)


_TRICKS = [
    *("`", "``", " ", "\n", "\\", "*", "_", "~~", "|", "$", "word", "(", ")", ":", "-", "."),
    *("@octocat", "#1", "GH-1", ":tada:", "<img src=x>", "<!--", "[a](b)", "![a]", "&amp;"),
    *("www.example.com", "http://example.com", "a@example.com", "deadbeef", "1234567"),
]


@given(st.lists(st.sampled_from([*_TRICKS[:3], "a", "*"]), min_size=1, max_size=9).map("".join))
def test_a_quoted_value_is_shown_whole_in_markdown(value):
    (line,) = MarkdownIt().parseInline(prose(f"from {quote(f'<{value}')} to {quote(f'{value}>')}."))
    shown = [token.content for token in line.children]
    assert shown == ["from ", f"<{value}", " to ", f"{value}>", "."]


@given(st.lists(st.sampled_from(_TRICKS), max_size=12).map("".join))
def test_text_stays_text_in_markdown(text):
    (line,) = MarkdownIt().enable("strikethrough").parseInline(f"at {prose(text)}")
    assert {token.type for token in line.children} <= {"text", "code_inline"}
    plain = "\0".join(token.content for token in line.children if token.type == "text")
    assert not [each for each in (*_TRICKS[16:], "`", "$", "|") if each in plain]
