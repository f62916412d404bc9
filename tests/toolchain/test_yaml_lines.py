"""The writer of long YAML, which quotes text by itself."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lorewright.reading import yaml_format
from lorewright.writing.yaml_lines import document
from lorewright.writing.yaml_quoting import scalar

AWKWARD = (
    st.text()
    | st.text("aN1_ :#-,'\"!?&*$.[]{}\n")
    | st.sampled_from(["No", "<<", "k" * 1100, "a, " * 40])
)
VALUES = st.recursive(
    AWKWARD | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(AWKWARD, inner),
    max_leaves=12,
)


@given(st.lists(VALUES, max_size=3) | st.dictionaries(AWKWARD, VALUES, max_size=3))
def test_it_reads_back_as_it_was(value):
    assert yaml_format.parse(document(value)) == ([value], [])


@pytest.mark.parametrize(
    ("text", "in_a_block", "in_brackets"),
    [
        ("Hold the gate", "Hold the gate", "Hold the gate"),
        ("Well, who?", "Well, who?", "'Well, who?'"),
        ("It's: late", '"It\'s: late"', '"It\'s: late"'),
        ("no", "'no'", "'no'"),
        ("007", "'007'", "'007'"),
        ("a\u2028", '"a\\u2028"', '"a\\u2028"'),
    ],
)
def test_text_has_quotes_only_where_it_needs_them(text, in_a_block, in_brackets):
    assert (scalar(text, in_flow=False), scalar(text, in_flow=True)) == (in_a_block, in_brackets)
