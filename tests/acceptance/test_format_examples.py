"""The manual's examples of formats, inheritance and mixed kinds give the records that it shows."""

import json
import re

import pytest

from formats import built, exactly
from support import REPOSITORY

# A block's first line names a file or, as `kind:id`, the record that the files above it give.
BLOCK = re.compile(r"```\w+\n(?:#|//) (\w+[.:]\w+)\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize(
    ("page", "count"), [("formats", 2), ("inheritance", 2), ("project-file", 1)]
)
def test_the_examples_are_real(folder, page, count):
    blocks = BLOCK.findall((REPOSITORY / "docs" / f"{page}.md").read_text(encoding="utf-8"))
    assert sum(":" in name for name, _ in blocks) == count
    for name, text in blocks:
        kind, is_record, record = name.partition(":")
        if is_record:
            assert exactly(built(folder)[kind][record]) == exactly(json.loads(text))
        else:
            folder.write(name, text)
