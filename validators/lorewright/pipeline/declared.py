"""Runs the rules that are declared as data."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from lorewright.content import Content
from lorewright.faults import Fault, Place, ProjectError, Related
from lorewright.pipeline.selecting import Match, Selection
from lorewright.project.declared_rules import Bounds, DeclaredCheck
from lorewright.project.settings import Setting
from lorewright.records import Record
from lorewright.schema.checking import core_schema, schema_faults, setting_faults
from lorewright.wording import plural, subject

# A check, and the record that it starts from.
Duty = tuple[DeclaredCheck, Record | None]


def duties(content: Content) -> tuple[list[Duty], list[Fault]]:
    """What is to be checked, and the faults of any rule that is itself wrongly written."""
    found: list[Duty] = []
    faults: list[Fault] = []
    for check in content.project.checks:
        starts = content.records(check.kind) if check.kind else [None]
        found += [(check, start) for start in starts]
    for kind in content.project.kinds.values():
        field = kind.rules_field
        for record in content.records(kind.name) if field else ():
            if field and isinstance(record.value, dict) and field in record.value:
                checks = _own_checks(content, Setting(record[field], record.at(field)), faults)
                found += [(check, record) for check in checks]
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


def run_check(content: Content, check: DeclaredCheck, start: Record | None) -> Iterator[Fault]:
    selection = Selection(content, start, check.steps)
    run = _Run(content, check, start, selection)
    if check.count:
        yield from run.bounded(check.count, is_count=True)
    if check.total:
        odd = [each for each in _addends(selection.matches) if type(each.value) not in (int, float)]
        for match in odd:
            yield run.fault(match.place, "this is not a number, so it cannot be added up", match)
        yield from run.bounded(check.total, is_count=False) if not odd else ()
    if check.schema:
        for match in selection.matches:
            noun = subject(match.path, f"this {match.record.kind}")
            for fault in schema_faults(check.schema, match.value, noun, match.at):
                yield run.fault(fault.place, fault.message, match)


def _addends(matches: list[Match]) -> Iterator[Match]:
    for match in matches:
        if isinstance(match.value, list):
            yield from (match.within((index,), item) for index, item in enumerate(match.value))
        else:
            yield match


def _total(matches: list[Match]) -> Decimal:
    numbers = (each.value for each in _addends(matches) if type(each.value) in (int, float))
    return sum(map(_as_written, numbers), Decimal())


def _as_written(number: float) -> Decimal:
    """So that 0.7, 0.2 and 0.1 add up to exactly 1."""
    return Decimal(repr(number))


class _Run:
    def __init__(
        self, content: Content, check: DeclaredCheck, start: Record | None, selection: Selection
    ) -> None:
        self._content = content
        self._check = check
        self._start = start
        self._selection = selection

    def bounded(self, bounds: Bounds, is_count: bool) -> Iterator[Fault]:
        def measure(matches: list[Match]) -> Decimal:
            return Decimal(len(matches)) if is_count else _total(matches)

        matches = self._selection.matches
        amount = measure(matches)
        found = "found " + (plural(len(matches), "match") if is_count else f"a total of {amount}")
        scope = self._selection.scope or self._check.place
        if bounds.most is not None and amount > _as_written(bounds.most):
            detail = f"{found}, and the most allowed is {bounds.most}"
            if not is_count or bounds.most < 0:
                yield self.fault(scope, detail)
            elif bounds.most == 0:
                yield from self._forbidden(matches)
            else:
                excess = matches[int(bounds.most)]
                fault = self.fault(excess.place, detail, excess)
                fault.related = [Related(matches[0].place, "the first match"), *fault.related]
                yield fault
        is_short = bounds.least is not None and amount < _as_written(bounds.least)
        if is_short and self._selection.is_complete:
            yield self.fault(scope, f"{found}, and the least allowed is {bounds.least}")
        if bounds.below:
            other = Selection(self._content, self._start, bounds.below)
            limit = measure(other.matches)
            if amount >= limit and other.is_complete and other.matches:
                yield self.fault(scope, f"{found}, which must be less than {limit}")

    def _forbidden(self, matches: list[Match]) -> Iterator[Fault]:
        for match in matches:
            if match.path or not match.via:
                yield self.fault(match.place, "remove or change this", match)
            # A forbidden record is not at fault for existing. Whatever names it is.
            for reference in match.via if not match.path else ():
                yield self.fault(reference.place, "remove or change this")

    def fault(self, place: Place, detail: str, match: Match | None = None) -> Fault:
        check = self._check
        related = [Related(check.place, "the rule is declared here")]
        if match and match.via:
            related.insert(0, Related(match.via[0].place, f"the {match.record.kind} comes in here"))
        hint = check.hint or detail
        mild = check.severity == "warning"
        return Fault(place, check.message, hint, related, rule=check.name, mild=mild)
