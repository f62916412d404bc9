"""What `diff` says of records and diagnostics."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from lorewright.comparing.fields import field_changes
from repositories import UNITS, Repository
from support import REPOSITORY


@pytest.fixture
def repository(tmp_path):
    return Repository.made(tmp_path / "repository", UNITS)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"a": 1, "b": "x\r\ny"}, {"b": "x\ny", "a": 1.0}, []),
        ({"a": 1}, {"a": True}, ["changed a"]),
        ({"a": None}, {"b": None}, ["added b", "removed a"]),
        ([1, 2, 3], [0, 1, 2, 3], ["added [0]"]),
        ([1, 2, 3, 4, 5], [1, 3, 4, 6], ["removed [1]", "changed [3]"]),
        ([1, 2], [2, 1], ["reordered "]),
        ([{"n": 1}, {"n": 2}], [{"n": 1}, {"n": 3}], ["changed [1].n"]),
        ([{"id": "a", "n": 1}], [{"id": "b"}, {"id": "a", "n": 2}], ["added [b]", "changed [a].n"]),
        ([{"id": "a"}, {"id": "b"}], [{"id": "b"}, {"id": "a"}], ["reordered "]),
    ],
)
def test_fields(before, after, expected):
    assert [f"{each.change} {each.field}" for each in field_changes(before, after)] == expected


def test_the_manuals_example_is_real(repository):
    repository.append("units/a.yaml", "- {id: toad, hp: 1}\n- {id: hag, ally: toad}\n").commit()
    repository.edit("units/a.yaml", "hp: 3", "hp: 4").edit("units/a.yaml", "id: toad", "id: frog")
    repository.append("lorewright.yaml", "severity: {duplicate-id: warning}\n")
    done = repository.invoke("diff", "--base", "main")
    assert done.exit_code == 1
    output = re.sub("[0-9a-f]{12}", "3f2a9c41d07e", done.stdout)
    assert output in (REPOSITORY / "docs/ci.md").read_text(encoding="utf-8")


def test_reformatting_and_moving_are_no_change(repository):
    repository.write("units/a.yaml", "# now alone\n---\n- ally: 'rat'\n  hp: 5.0\n  id: witch\n")
    repository.write("units/b.json", '{"hp": 3, "id": "rat"}')
    repository.edit("lorewright.yaml", "{$..ally: unit}", "\n      $..ally: {to: [unit]}")
    assert repository.diff() == {}
    assert "no change" in repository.invoke("diff", "--base=main", "--strict").stdout


def test_a_new_order_is_a_change_where_the_kind_says_so(repository):
    repository.append("lorewright.yaml", "    ordered: true\n").write("units/b.yaml", "id: bat")
    repository.commit().git("mv", "units/b.yaml", "units/c.yaml")
    assert repository.diff() == {}
    repository.git("mv", "units/c.yaml", "units/0.yaml")
    assert repository.diff() == {"reordered": [{"kind": "unit", "moved": ["unit:bat"]}]}


def test_records_with_no_id_are_matched_by_value_then_by_name(repository):
    repository.write("lorewright.yaml", "version: 1\nkinds: {row: {files: rows.yaml, id: false}}")
    repository.write("rows.yaml", "[{n: 1}, {n: 2}, {name: a, n: 3}]").commit()
    report = repository.write("rows.yaml", "[{n: 0}, {n: 1}, {n: 2}, {name: a, n: 4}]").diff()
    assert report.keys() == {"added", "changed"}
    assert [each["fields"][0]["after"] for each in report["changed"]] == [4]


def test_dependents_are_followed_through_references(repository):
    repository.append("units/a.yaml", "- {id: hag, ally: witch}\n- {id: bat}\n").commit()
    report = repository.edit("units/a.yaml", "hp: 3", "hp: 4").diff()
    assert report["changed"][0]["usedBy"] == ["unit:witch"]
    assert report["dependents"] == ["unit:witch", "unit:hag"]


def test_a_change_to_a_parent_reaches_its_heirs(repository):
    repository.append("lorewright.yaml", "    inherit: {parent: like, abstract: abstract}\n")
    repository.write("units/b.yaml", "- {id: base, abstract: true, hp: 1}\n- {id: b, like: base}")
    report = repository.commit().edit("units/b.yaml", "hp: 1", "hp: 2").diff()
    assert {each["id"]: each["fields"][0]["after"] for each in report["changed"]} == {
        "b": 2,
        "base": 2,
    }


def test_a_table_is_compared_by_its_values(repository):
    repository.edit("lorewright.yaml", "json", "csv").write("units/b.csv", "id,hp\na,1\nb,2\n")
    repository.commit().write("units/b.csv", "\ufeffhp;id\r\n3;b\r\n1;a\r\n")
    assert [each["id"] for each in repository.diff()["changed"]] == ["b"]


def test_only_new_diagnostics_are_listed_and_only_new_errors_fail(repository):
    repository.append("units/a.yaml", "- {id: hag, ally: imp}\n- {id: b, a: 1, a: 2}\n").commit()
    repository.git("mv", "units/a.yaml", "units/b.yaml")
    assert repository.diff() == {}
    repository.write("units/notes.txt", "")
    statuses = [repository.invoke("diff", "--base=main", *o).exit_code for o in ([], ["--strict"])]
    assert statuses == [0, 1]
    report = repository.edit("units/b.yaml", "ally: imp", "ally: elf").diff()
    assert [each["line"] for each in report["diagnostics"] if each["severity"] == "error"] == [3]


def test_content_stays_text_in_a_comment(repository):
    trick = "`` @octocat #1 <img src=x> [a](http://example.com) www.example.com\n# a | :tada: `"
    rule = {"own": {"kind": "unit", "select": "$.hp", "count": 0, "message": trick, "hint": trick}}
    waivers = [{"rule": "own", "record": "rat", "reason": trick}]
    repository.append(
        "lorewright.yaml", f"rules: {json.dumps(rule)}\nwaivers: {json.dumps(waivers)}"
    )
    repository.write("units/<b>@octocat`.json", json.dumps({"id": trick, "ally": trick[1:]}))
    repository.edit("units/a.yaml", "hp: 5", f"hp: 5, {json.dumps(trick)}: {json.dumps(trick)}")
    comment = repository.invoke("diff", "--base=main", "--format=markdown").stdout
    blocks = MarkdownIt().parse(comment)
    assert [each.content for each in blocks if each.type == "html_block"] == [
        "<!-- lorewright diff -->\n"
    ]
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text", "code_inline"}
    assert not re.search(
        r"[@#<\[]|example|tada", "".join(t.content for t in inline if not t.markup)
    )
    assert comment.count("@octocat") >= 6


def test_a_long_comment_is_cut_with_a_count_and_keeps_every_section(repository):
    units = [{"id": f"{number}{'😀' * 70}"} for number in range(400)]
    repository.write("units/a.yaml", json.dumps(units, ensure_ascii=False))
    repository.append("lorewright.yaml", "ignore: drafts")
    comment = repository.invoke("diff", "--base=main", "--format=markdown").stdout
    assert 50_000 < len(comment.encode()) < 65_536
    assert int(re.search(r"\*and (\d+) more", comment)[1]) + comment.count("😀`") == 400
    assert re.findall("### (\\w+)", comment) == ["Weakened", "Added", "Removed", "Removed"]


def test_an_id_is_removed_only_when_it_is_no_longer_built(repository):
    repository.append("lorewright.yaml", "    inherit: {parent: parent, abstract: abstract}\n")
    repository.write("units/b.yaml", "[{id: base, abstract: true}, {id: rat}, {id: bat}]").commit()
    repository.write("units/b.yaml", "{id: bat, abstract: true}")
    assert repository.diff()["removedIds"] == ["unit:bat"]


def test_moving_a_story_that_is_checked_in_place_is_no_change(tmp_path):
    files = {
        "lorewright.yaml": "version: 1\npacks: [dialogue]\n",
        "dialogues/a.yarn": "title: Start\n---\nBob: Hello.\n===\n",
    }
    repository = Repository.made(tmp_path / "story", files)
    repository.git("mv", "dialogues/a.yarn", "dialogues/b.yarn")
    # The bundle names the file, so the campaign is still proved again.
    assert repository.diff("--no-play").keys() == {"games", "notes"}
