"""Runs the rules that are declared as data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lorewright.content import Content
from lorewright.faults import Fault, ProjectError
from lorewright.pipeline.forms import amounts, comparing, owners, ways
from lorewright.pipeline.forms.trial import Trial
from lorewright.project.declared_rules import DeclaredCheck
from lorewright.project.settings import Setting
from lorewright.records import Record
from lorewright.schema.checking import core_schema, schema_faults, setting_faults
from lorewright.schema.subschema import Subschema
from lorewright.suggest import did_you_mean, near
from lorewright.values import children, walk
from lorewright.wording import quote, subject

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
    yield from breaches(trial)
    yield from misspelt_selectors(trial) if starts else ()


def breaches(trial: Trial) -> Iterator[Fault]:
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


def misspelt_selectors(trial: Trial) -> Iterator[Fault]:
    """One that matches nothing may just be unused so far. A near miss of a real field is not."""
    # With `count` or `schema`, a selector may well be there to find a field that nothing has.
    if trial.check.count or trial.check.total or trial.check.schema:
        return
    selectors = trial.check.selectors
    spoken_for = {name for selector in selectors for name in selector.names}
    for selector in (each for each in selectors if each not in trial.used and each.names):
        fields = trial.content.once(_field_names)
        for name in (each for each in selector.names if each not in fields):
            if meant := near(name, sorted(fields - spoken_for)):
                message = f"this matches nothing, since no record has a field {quote(name)}"
                place, hint = selectors[selector], did_you_mean(meant)
                yield Fault(place, message, hint, rule=trial.check.name, mild=True)


def _field_names(content: Content) -> set[str]:
    names: set[str] = set()
    for shelf in content.shelves.values():
        names |= shelf.ids | shelf.doubtful_words
        for record in shelf.records:
            maps = (value for _, value in walk(record.value) if type(value) is dict)
            names.update(str(key) for value in maps for key, _ in children(value))
    return names
