"""`--write-baseline` and `--prune-baseline`. Each says what it did."""

from collections import Counter
from contextlib import suppress

from lorewright.baseline import BASELINE_FILE
from lorewright.baseline.applying import can_be_listed, sift, skipped_by_rules
from lorewright.baseline.identity import identity_of
from lorewright.baseline.storing import read_baseline, write_baseline
from lorewright.diagnostics import Report
from lorewright.faults import ProjectError
from lorewright.project.loading import Project
from lorewright.wording import plural


def renew(project: Project, report: Report) -> str:
    """The report was made without the baseline."""
    identities = [identity_of(each) for each in report.diagnostics if can_be_listed(each)]
    left = len(report.diagnostics) - len(identities)
    if left:
        # What an unread file holds is unknown, so the old entries may still be needed.
        with suppress(ProjectError):
            old = Counter(each.identity for each in read_baseline(project.root))
            identities += (old - Counter(identities)).elements()
    write_baseline(project.root, identities)
    outcome = f"Listed {plural(len(identities), 'diagnostic')} in {BASELINE_FILE}."
    if left:
        outcome += f" {left:,} more cannot be listed: content is unread or unsafe to build."
    if skipped := skipped_by_rules(project, filter(can_be_listed, report.diagnostics)):
        outcome += (
            f" Rules skip {plural(len(skipped), 'record')} with a listed `schema` fault. To have"
            " them check every record, set `severity: {schema: warning}`, write the baseline anew,"
            " and validate with `--strict`."
        )
    return outcome


def prune(project: Project, report: Report) -> str:
    listed = read_baseline(project.root)
    _, _, unused = sift(listed, report.diagnostics)
    if not unused:
        return "The baseline has no entry to drop."
    dropped = {each.place.path for each in unused}
    kept = [each.identity for each in listed if each.place.path not in dropped]
    write_baseline(project.root, kept)
    return f"Dropped {len(unused):,} from {BASELINE_FILE}, which now lists {len(kept):,}."
