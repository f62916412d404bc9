"""Runs the rules that are declared as data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lorewright.content import Content
from lorewright.faults import Fault, ProjectError
from lorewright.pipeline.forms.idle import misspelt_selectors
from lorewright.pipeline.forms.screening import suspects
from lorewright.pipeline.forms.trial import Trial
from lorewright.project.declared_rules import DeclaredCheck
from lorewright.project.settings import Setting
from lorewright.records import Record
from lorewright.schema.checking import core_schema, schema_faults, setting_faults
from lorewright.schema.subschema import Subschema
from lorewright.wording import subject

__all__ = ["Duty", "breaches", "duties", "misspelt_selectors", "run_check"]

# A check, and the records that it starts from.
Duty = tuple[DeclaredCheck, Sequence[Record | None]]


def duties(content: Content) -> tuple[list[Duty], list[Fault]]:
    """What is to be checked, and the faults of any rule that is itself wrongly written."""
    found: list[Duty] = []
    faults: list[Fault] = []
    for check in content.project.checks:
        starts = [record for kind in check.kinds for record in content.records(kind)]
        found.append((check, starts if check.kinds else [None]))
    for kind in content.project.kinds.values():
        field = kind.rules_field
        for record in content.records(kind.name) if field else ():
            if field and isinstance(record.value, dict) and field in record.value:
                checks = _own_checks(content, Setting(record[field], record.at(field)), faults)
                found += [(check, [record]) for check in checks]
    return found, [replace(fault, rule="schema", fatal=True) for fault in faults]


def _own_checks(content: Content, rules: Setting, faults: list[Fault]) -> Iterator[DeclaredCheck]:
    if misshapen := setting_faults(core_schema("rules"), rules, "this list of rules"):
        faults += misshapen
        return
    for name in rules.value:
        try:
            yield from content.project.check_parser.parse(name, rules[name], in_record=True)
        except ProjectError as error:
            faults += error.faults


def run_check(
    content: Content, check: DeclaredCheck, starts: Sequence[Record | None]
) -> Iterator[Fault]:
    trial = Trial(content, check, starts)
    trial.starts = suspects(trial)
    yield from breaches(trial)
    yield from misspelt_selectors(trial) if starts else ()


def breaches(trial: Trial) -> Iterator[Fault]:
    if not trial.starts and not trial.check.reachable:
        return
    from lorewright.pipeline.forms import amounts, comparing, owners, ways

    check = trial.check
    if check.count:
        yield from amounts.count(trial, check.count)
    if check.total:
        yield from amounts.total(trial, check.total)
    if check.schema:
        yield from _misshapen(trial, check.schema)
    if check.unique:
        yield from owners.repeats(trial, check.unique)
    if check.exclusive:
        yield from owners.trespasses(trial, check.exclusive)
    if check.acyclic:
        yield from ways.loops(trial)
    if check.reachable:
        yield from ways.unreached(trial, check.reachable)
    if check.compare:
        yield from comparing.mismatches(trial, check.compare)


def _misshapen(trial: Trial, schema: Subschema) -> Iterator[Fault]:
    for _, selection in trial.selections():
        for match in selection.matches:
            noun = subject(match.path, f"this {match.record.kind}")
            for fault in schema_faults(schema, match.value, noun, match.at):
                yield trial.fault(fault.place, fault.message, match)
