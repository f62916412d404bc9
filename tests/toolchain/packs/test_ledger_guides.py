"""What in a guide is a link, and what the site is given of it."""

import json

import pytest

from lorewright.incremental.session import Session
from lorewright.packs.ledger.book import ledger_of
from lorewright.packs.ledger.guides import links_of
from lorewright.pipeline.run import run_project

GUIDE = "knowledge/a.md"
ODD_NAMES = ["<script>", "a|b", '"]', "../x", "Act 1: Dusk", "Burst Planter"]


@pytest.fixture
def project(folder):
    kinds = "kinds: {card: {files: cards.json, id: id}}"
    folder.write("lorewright.yaml", f"version: 1\npacks: [ledger]\n{kinds}\n")
    folder.write("cards.json", json.dumps([{"id": name} for name in ("Spore", *ODD_NAMES)]))
    return folder.write("ledger/requirements.yaml", "[{id: X-1, text: a}, {id: REQ-A-1, text: b}]")


def read(project):
    run = run_project(project.root)
    assert not run.report.diagnostics
    guide = run.content.records("guide")[0]
    return guide, links_of(run.content, guide)


# Every `X-9` and every `Nope` is dead, so those with no mark must not be taken for links.
MARKDOWN = """---
title: X-9
---
# A »X-9 in a heading

`X-9`, ``a ` [[card:Nope]]``, <code>X-9</code> and `over
two lines X-9`. A lone ` leaves »X-9 a link.

And so does one ` in the next paragraph, or an \\` escaped »X-9 \\` pair. \\[[card:Nope]]

```text
X-9
~~~
``` not the end, X-9
```
»X-9

````
```
X-9
````

> ~~~
> [[card:Nope]]
> ~~~
> [[card:»Nope]]

    X-9 is indented code

- An item
    goes on with »X-9

    and its paragraph has »X-9

    ```
    X-9
    ```
1. ```
   X-9
   ```
- one ` tick
- »X-9 and ` another

!!! note
    A box has »X-9

    | »X-9 | `X-9` |

<!-- X-9

X-9 -->
[»X-9](https://example.com/X-9), [[1]](»X-9.md), <https://example.com/X-9>, https://example.com/X-9

[name]: »X-9.md "X-9"

<a id="X-9">_»X-9_</a>, **»X-9**, X-1\u2013»X-9, »X-1a, »X-1.2, »X-10, »REQ-B-1
UTF-8, MAX-9, OTHER-X-9, x-9, a_X-9, [[]], a[[0]
```
X-9 in a fence that is never closed
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_dead_links_are_found_in_prose_and_not_in_code(project, line_end):
    project.write(GUIDE, MARKDOWN.replace("\n", line_end))
    project.expect(*["unknown-reference"] * MARKDOWN.count("»"))


def test_an_ordinary_link_must_lead_to_a_file(project):
    project.write("knowledge/b c.md", "# B").write(
        GUIDE,
        "[a](b%20c.md#top) [a](<b c.md> 'B') [a](../cards.json?raw) [a](../ledger/) [a](#top)\n"
        "[a](tel:1) [a](/docs/) [a](../../above.md) [a](..) `[a](no.md)` \\[a](no.md) a](no.md)\n"
        '[a](»b.md "B") [![a](»no.png)](»A.md) [a](<»no more.md>) [a](»%00)\n\n'
        "[one]: a.md\n[two]: »no.md\n\n    [code]: no.md\n",
    )
    found = project.expect(*["unknown-reference"] * 6)
    assert found[2].message == "this link leads to `knowledge/A.md`, which does not exist"
    assert "did you mean `a.md`" in found[2].hint


def test_a_watcher_sees_a_linked_file_come_and_go(project):
    session = Session(project.write(GUIDE, "![a map](../art/map.png)").root)
    assert session.run().report.errors == 1
    project.write("art/map.png", "")
    assert (session.is_stale(), session.run().report.errors) == (True, 0)
    (project.root / "art/map.png").unlink()
    assert (session.is_stale(), session.run().report.errors) == (True, 1)


def test_an_id_may_hold_anything_and_may_be_wrapped(project):
    written = " ".join(f"[[card:{name}]]" for name in ODD_NAMES)
    project.write(GUIDE, f"{written} [[card:a\\|b]] [[Act 1: Dusk]]\n> [[card: Burst\n> Planter ]]")
    names = [link.record.id for link in read(project)[1]]
    assert names == [*ODD_NAMES, "a|b", "Act 1: Dusk", "Burst Planter"]


def test_a_link_knows_its_record_its_text_and_its_place(project):
    text = "---\r\nx: 1\r\n---\r\né X-1\r\n[[Spore]] [see [[card:Spore]]](a.md) [X-1][b]"
    guide, links = read(project.write(GUIDE, text.encode("utf-16")))
    assert [
        (each.record.label, guide["text"][each.start : each.end], each.position, each.nested)
        for each in links
    ] == [
        ("requirement:X-1", "X-1", (4, 3), False),
        ("card:Spore", "[[Spore]]", (5, 3), False),
        ("card:Spore", "[[card:Spore]]", (5, 23), True),
        ("requirement:X-1", "X-1", (5, 39), True),
    ]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("---\ntitle: 'A: b'\n---\n# Other", "A: b"),
        ("```\n# Code\n```\n## Less\n# The `C#` way #", "The `C#` way"),
        ("Underlined\n===", "Underlined"),
        ("", "deep/er.v2"),
    ],
)
def test_a_guide_has_its_path_for_an_id_and_a_title(project, text, title):
    guide, _ = read(project.write("knowledge/deep/er.v2.md", text))
    assert (guide.id, guide["title"]) == ("deep/er.v2", title)


def test_a_record_knows_each_guide_that_cites_it_once(project):
    project.write_all({GUIDE: "X-1 [[X-1]] [[guide:b]]", "knowledge/b.md": "`X-1` [[card:Spore]]"})
    content = run_project(project.root).content
    cited = [content.get("requirement", "X-1"), content.get("card", "Spore")]
    assert [[each.id for each in ledger_of(content).guides(r)] for r in cited] == [["a"], ["b"]]
