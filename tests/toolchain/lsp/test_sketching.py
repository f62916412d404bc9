"""Where the cursor is, at the `»`, in text that may not parse."""

import pytest

from lorewright.lsp.sketching import sketch
from lorewright.reading.options import ReadOptions
from lorewright.reading.source import read_source
from lorewright.values import value_at, walk
from support import MARK, REPOSITORY


def sketch_of(format, marked):
    options = ReadOptions(tag_field="_type")
    return sketch(marked.replace(MARK, ""), marked.index(MARK), format, options)


@pytest.mark.parametrize(
    ("format", "text", "path", "role", "word"),
    [
        ("yaml", "»", (), "either", ""),
        ("yaml", "a:\n  b: Sit a »\n", ("a", "b"), "value", "Sit a "),
        ("yaml", "a:»", ("a",), "value", ""),
        ("yaml", "a: » # note", ("a",), "value", ""),
        ("yaml", "a:\r\n  »\r\nb: [", ("a",), "either", ""),
        ("yaml", "a:\n  ki»\n  n: 3", ("a",), "key", "ki"),
        ("yaml", "- a: 1\n  »\n- b: {", (0,), "key", ""),
        ("yaml", "- a: 'x\n- »\n  b: 1", (1,), "key", ""),
        ("yaml", "a:\n- x\n- y»\nb: 1", ("a", 1), "either", "y"),
        ("yaml", "a:\n- x\n»", (), "key", ""),
        ("yaml", "a: [\nb: {k: H, t: [x, »\nc: 1", ("b", "t", 1), "value", ""),
        ("yaml", "a: {k: H, »}", ("a",), "key", ""),
        ("yaml", "a: {k: », n: 1}", ("a", "k"), "value", ""),
        ("yaml", "a: [\n  x,\n  y»\n]", ("a", 1), "value", "y"),
        ("yaml", 'a: "Sit»', ("a",), "value", "Sit"),
        ("yaml", "a: 1\n---\n- &n b: »", (0, "b"), "value", ""),
        ("yaml", "a: !type:He»\n  n: 1", ("a", "_type"), "value", "He"),
        ("yaml", "- !Heal\n  n»", (0,), "either", "n"),
        ("yaml", "I'm here:\n  a: http://x»", ("I'm here", "a"), "value", "http://x"),
        ("json", '[{"a": 1} {"b": "x»"', (1, "b"), "value", "x"),
        ("json", '{"a": 1,\n "»\n "b": 2}', (), "key", ""),
        ("json", '{"a": »\n "b": 2}', ("a",), "value", ""),
        ("json", '{"a": , /* { */ "b": [»]}', ("b", 0), "value", ""),
        ("toml", "[a.b]\nc = »\nd = 1", ("a", "b", "c"), "value", ""),
        ("toml", "[[a]]\nx = [\n[[a]]\nna»", ("a", 1), "key", "na"),
        ("toml", '[a]\nb = [\n  "x",\n  "»",\n]', ("a", "b", 1), "value", ""),
        ("toml", "[a]\nb.»", ("a", "b"), "key", ""),
        ("toml", "[a]\nb = {k = 'H', »}\n", ("a", "b"), "key", ""),
        ("toml", "[a]\n»\n[b]", ("a",), "key", ""),
        ("toml", "[a.»]", ("a",), "key", ""),
        ("csv", 'id,sells\na,b|c»\n"', (0, "sells"), "value", "c"),
        ("csv", 'id;a.b[0]\r\nx;"y»', (0, "a", "b", 0), "value", "y"),
        ("csv", "id,n\n»", (0, "id"), "value", ""),
        ("csv", "id,stats.h»\na,1\n", (0, "stats"), "key", "h"),
    ],
)
def test_the_cursor_is_found(format, text, path, role, word):
    cursor = sketch_of(format, text).cursor
    assert (cursor.path, cursor.role, cursor.word) == (path, role, word)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("yaml", "a: 1  # no»te"),
        ("yaml", "# no»te\na: 1"),
        ("yaml", "a: |\n  b: »"),
        ("json", '{"a": 1 // no»te\n}'),
        ("toml", 'a = """\nb = »\n"""'),
    ],
)
def test_comments_and_blocks_of_text_hold_no_values(format, text):
    assert sketch_of(format, text) is None


@pytest.mark.parametrize("name", ["worlds/questions/world.yaml", "shared/cards.yaml"])
def test_it_agrees_with_the_real_reader_on_whole_files(name):
    source = read_source(REPOSITORY / "content" / name, name)
    layout, checked = source.layout(), 0
    for path, value in list(walk(source.documents[0]))[::5]:
        found = layout.find(0, path)
        if isinstance(value, str) and found.node.style != "block" and not found.alias:
            document, cursor = sketch(source.text, found.node.start, "yaml", source.options)
            assert cursor.path == path
            assert value.startswith(value_at(document, path))
            checked += 1
    assert checked > 5
