"""Takes what the baseline lists out of a report."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lorewright.baseline.identity import Identity, identity_of
from lorewright.baseline.storing import Listed, read_baseline
from lorewright.diagnostics import Diagnostic, Report
from lorewright.faults import Fault
from lorewright.pack import Severity
from lorewright.pipeline.judge import HIDING, in_order
from lorewright.pipeline.locate import Locator
from lorewright.project.loading import Project
from lorewright.records import Record
from lorewright.wording import quote

STALE = "unused-baseline"


def can_be_listed(diagnostic: Diagnostic) -> bool:
    """As with waivers, nothing silences a fault that leaves content unread."""
    return not diagnostic.fault.fatal and diagnostic.rule != STALE


def with_baseline(project: Project, report: Report) -> Report:
    """Raises ProjectError if the baseline cannot be read."""
    listed = read_baseline(project.root)
    if not listed:
        return report
    known, standing, unused = sift(listed, report.diagnostics)
    standing = _with_near_misses(standing, unused)
    if (chosen := project.severities.get(STALE)) != "off":
        severity: Severity = "error" if chosen == "error" else "warning"
        standing += Locator().diagnostics((_stale(each), severity) for each in unused)
    return report._replace(diagnostics=in_order(standing), baselined=known)


def sift(
    listed: Sequence[Listed], diagnostics: Sequence[Diagnostic]
) -> tuple[list[Diagnostic], list[Diagnostic], list[Listed]]:
    """The listed diagnostics, the others, and the entries that are surely no longer needed."""
    room = Counter(each.identity for each in listed)
    known: list[Diagnostic] = []
    standing: list[Diagnostic] = []
    twins: dict[Identity, Diagnostic] = {}
    for diagnostic in diagnostics:
        identity = identity_of(diagnostic)
        if room[identity] and can_be_listed(diagnostic):
            room[identity] -= 1
            twins.setdefault(identity, diagnostic)
            known.append(diagnostic)
        elif twin := twins.get(identity):
            # Nothing tells the two apart, so the reader is shown both.
            other = (twin.location, "the baseline lets one like it stand, which may be either")
            standing.append(diagnostic._replace(related=[*diagnostic.related, other]))
        else:
            standing.append(diagnostic)
    if any(each.fault.fatal for each in standing):
        return known, standing, []
    is_hidden = any(each.rule in HIDING for each in standing)
    unused = []
    for each in reversed(listed):
        # Its rule may not have seen the record. The entry is judged once that is mended.
        if room[each.identity] and (not is_hidden or each.identity.rule in HIDING):
            room[each.identity] -= 1
            unused.append(each)
    return known, standing, unused


def _with_near_misses(standing: list[Diagnostic], unused: list[Listed]) -> list[Diagnostic]:
    """An old fault that has grown or shrunk looks new, so the reader is shown its entry."""
    entries = {replace(each.identity, detail=""): each for each in unused}
    locator, shown = Locator(), []
    for each in standing:
        related = list(each.related)
        if entries and (entry := entries.get(replace(identity_of(each), detail=""))):
            related.append((locator.location(entry.place), "the baseline lists it as it was"))
        shown.append(each._replace(related=related))
    return shown


def skipped_by_rules(project: Project, silenced: Iterable[Diagnostic]) -> list[Record]:
    """The records that a silenced `schema` fault keeps from the project's own rules."""
    if not (project.checks or any(kind.rules_field for kind in project.kinds.values())):
        return []
    records = (each.fault.place.record for each in silenced if each.rule == "schema")
    return [record for record in dict.fromkeys(records) if record and not record.sound]


def _stale(entry: Listed) -> Fault:
    identity = entry.identity
    message = f"this entry for {quote(identity.rule)} in {quote(identity.subject)}"
    hint = "run `lorewright validate --prune-baseline`, or remove the line"
    return Fault(entry.place, f"{message} is no longer needed", hint, rule=STALE)
