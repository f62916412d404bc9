"""Runs the packs' rules and the declared ones."""

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.pack import Rule
from lorewright.pipeline.declared import duties, run_check
from lorewright.project.declared_rules import as_rule
from lorewright.schema.misspellings import misspelt_keywords

if TYPE_CHECKING:
    from lorewright.incremental.kept import Kept


def check(
    content: Content, earlier: list[Fault], kept: "Kept | None" = None
) -> tuple[list[Fault], dict[str, Rule]]:
    """The earlier faults with the rules' own, and every rule that is now known."""
    project = content.project
    severities = project.severities
    rules = dict(project.rules)
    declared, faults = duties(content)
    faults += misspelt_keywords(project.schema_loader.subschemas)
    every = [*project.checks, *(check for check, _ in declared)]
    by_name = sorted(every, key=lambda check: check.name)
    for name, checks in groupby(by_name, key=lambda check: check.name):
        rules[name] = as_rule(list(checks))

    if kept:
        kept.pack_faults.begin(content)
    replaced = set()
    for rule in project.rules.values():
        if rule.check and severities.get(rule.name) != "off":
            for fault in kept.pack_faults.of(rule, content) if kept else rule.check(content):
                faults.append(replace(fault, rule=rule.name))
                replaced.add((rule.replaces, fault.place.record))
    run = kept.verdicts.run_check if kept else run_check
    for declared_check, start in declared:
        if severities.get(declared_check.name) != "off":
            faults += run(content, declared_check, start)
    standing = [fault for fault in earlier if (fault.rule, fault.place.record) not in replaced]
    return standing + faults, rules
