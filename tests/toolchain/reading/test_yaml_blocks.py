"""The careful path leaves plain blocks to yaml-rs, which must change nothing."""

import os
import random

import pytest

from lorewright.reading import yaml_careful
from lorewright.reading.problems import UnreadableError
from lorewright.reading.yaml_careful import parse_carefully

TEXT = """\
base: &base
  tags:
    - a
    - {b: 1, c: [2, 3]}
units:
- id: rat
  <<: *base
  moves:
    - - 1
      - two words
        and more
    - ? key
      : 'it''s'
  # a comment
- id: imp
  note: |+
    kept

  drops:
    bone: 0x10
    horn: "a
      b"
"""
PIECES = [*" \n\t:-?,[]{}#|>\"'&*!", "", "", "  ", "- ", "1_0", ".inf", "id: 1\n  ", "\r\n", "<<: "]


def outcome(text, native_from):
    try:
        return repr(parse_carefully(text, native_from=native_from))
    except UnreadableError as error:
        return error.problem.rule


def test_damaged_text_reads_the_same_either_way():
    chance = random.Random(1)
    for _ in range(15 * int(os.environ.get("LOREWRIGHT_FUZZ_ROUNDS", "12"))):
        text = TEXT
        for _ in range(chance.randint(0, 3)):
            cut = chance.randrange(len(text))
            text = text[:cut] + chance.choice(PIECES) + text[cut + chance.randint(0, 2) :]
        assert outcome(text, 0) == outcome(text, None), text


def test_only_blocks_that_stand_alone_are_left_to_it(monkeypatch):
    given = []
    monkeypatch.setattr(yaml_careful, "parse_natively", lambda text: given.append(text.split()[0]))
    parse_carefully(TEXT, native_from=0)
    assert given == ["-", "bone:"]


@pytest.mark.parametrize(("levels", "said"), [(98, "([[{'a': [[["), (99, "limit")])
def test_the_levels_above_a_block_count_toward_its_depth(levels, said):
    assert outcome(f"- a: {'[' * levels}{']' * levels}\n", 0).startswith(said)
