"""From faults to the report: severities, positions, waivers, and one diagnostic a mistake."""

from collections.abc import Collection, Iterable, Iterator

from lorewright.content import Content
from lorewright.diagnostics import Diagnostic
from lorewright.faults import Fault
from lorewright.pack import Rule, Severity
from lorewright.pipeline import waivers as waiving
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.waivers import Waiver
from lorewright.project.targets import known_name
from lorewright.reading.source import Source
from lorewright.suggest import did_you_mean, near
from lorewright.wording import quote

# After one of these, some records were hidden from the rules.
HIDING = ("schema", "unknown-reference", "duplicate-id")


def judge(
    content: Content,
    sources: Collection[Source],
    faults: list[Fault],
    rules: dict[str, Rule],
    locator: Locator | None = None,
) -> tuple[list[Diagnostic], int]:
    """The diagnostics in order, and how many more were waived."""
    project = content.project
    # A record that could not be read may declare rules, so a strange name proves nothing.
    owners = [kind.name for kind in project.kinds.values() if kind.rules_field]
    all_known = all(map(content.is_whole, owners)) and not (owners and _any_fatal(faults))
    _check_rule_names(content, rules, all_known)
    severities = project.severities
    locator = locator or Locator()

    def located(found: Iterable[Fault]) -> list[Diagnostic]:
        rated = ((fault, _severity(fault, rules, severities)) for fault in found)
        return locator.diagnostics((fault, severity) for fault, severity in rated if severity)

    commented = [project.settings.place.source, *sources]
    translators = [each for kind in project.kinds.values() for each in kind.translators]
    known = rules if all_known else None
    comments = list(waiving.from_comments(commented, known, locator, translators))
    waivers = [*waiving.from_project(project.settings)]
    waivers += [each for each in comments if isinstance(each, Waiver)]
    content.waivers = waivers
    found = located([*faults, *(each for each in comments if isinstance(each, Fault))])
    standing = list(waiving.apply(waivers, found))
    waived = len(in_order(found)) - len(in_order(standing)) if waivers else 0
    return in_order(standing + located(_unused(content, waivers, standing, rules))), waived


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """A value that many records share, through an alias, a header or a parent, is reported once."""
    unique: dict[object, Diagnostic] = {}
    for each in diagnostics:
        key = each.location, each.rule, each.message
        # The record that wrote the value needs no note on who inherits it.
        if key not in unique or (_is_inherited(unique[key]) and not _is_inherited(each)):
            unique[key] = each
    return sorted(unique.values(), key=_position)


def _is_inherited(diagnostic: Diagnostic) -> bool:
    record = diagnostic.fault.place.record
    return record is not None and record.label != diagnostic.record


def _position(diagnostic: Diagnostic) -> tuple[str, str, int, int, str]:
    where = diagnostic.location
    return where.file, where.sheet, where.line, where.column, diagnostic.rule


def _any_fatal(faults: Iterable[Fault]) -> bool:
    return any(fault.fatal for fault in faults)


def _severity(fault: Fault, rules: dict[str, Rule], severities: dict[str, str]) -> Severity | None:
    if fault.fatal:
        return "error"
    usual = "warning" if fault.mild else rules[fault.rule].severity
    chosen = severities.get(fault.rule, usual)
    return None if chosen == "off" else "error" if chosen == "error" else "warning"


def _check_rule_names(content: Content, rules: dict[str, Rule], all_known: bool) -> None:
    settings = content.project.settings
    named = [setting.key for _, setting in settings.fields("severity") if setting.value != "error"]
    if waivers := settings.get("waivers"):
        named += [waiver["rule"] for waiver in waivers.each()]
    for setting in named:
        if setting.value in rules and not rules[setting.value].adjustable:
            message = f"the rule {quote(setting.value)} is always an error"
            raise setting.error(message, "mend the file, or add it to `ignore`")
    for setting in named + [setting.key for _, setting in settings.fields("severity")]:
        if all_known:
            known_name(setting, rules, "rule")


def _unused(
    content: Content, waivers: list[Waiver], standing: list[Diagnostic], rules: dict[str, Rule]
) -> Iterator[Fault]:
    is_unread = _any_fatal(each.fault for each in standing)
    is_hidden = is_unread or any(each.rule in HIDING for each in standing)
    unused = [waiver for waiver in waivers if not waiver.used and waiver.rule in rules]
    unused = [waiver for waiver in unused if rules[waiver.rule].command == "validate"]
    shelves = content.shelves.values() if unused else ()
    labels = [record.label or "" for shelf in shelves for record in shelf.records]
    known = {*labels, *(label.partition(":")[2] for label in labels)}
    for waiver in unused:
        # Its rule may not have seen the record. The waiver is judged once that is mended.
        if is_unread or (is_hidden and waiver.rule not in HIDING):
            continue
        hint = "remove it"
        if waiver.line:
            hint = "remove it, or move it to the line that the diagnostic marks, or just above"
        elif waiver.record and waiver.record not in known:
            meant = did_you_mean(near(waiver.record, labels))
            hint = f"there is no record {quote(waiver.record)}: {meant or hint}"
        message = f"this waiver of {quote(waiver.rule)} waives nothing"
        yield Fault(waiver.place, message, hint, rule="unused-waiver")
