"""The examples that `explain` and the manual print are real."""

import pytest

from lorewright.core_rules import CORE_RULES
from lorewright.project.installed import all_packs
from lorewright.project.starting import template_files

CASES = [({}, rule) for rule in CORE_RULES]
CASES += [(template_files(pack), rule) for pack in all_packs() for rule in pack.rules]
# Those that another command reports are run by their pack's tests.
CASES = [case for case in CASES if case[1].command == "validate"]


@pytest.mark.parametrize(("template", "rule"), CASES, ids=[rule.name for _, rule in CASES])
def test_the_passing_example_passes_and_the_failing_one_fails(folder, template, rule):
    example = rule.example
    folder.write_all({**template, **example.given})
    assert folder.rules() == []
    folder.edit(example.file, example.passing, example.failing)
    expected = {"invalid-waiver": ["invalid-waiver", "unknown-reference"]}
    assert folder.rules() == expected.get(rule.name, [rule.name])
