"""Says when a setting made no difference, which equal rows alone would leave to be guessed."""

from dataclasses import replace

from lorewright.playing.catalogue import Catalogue
from lorewright.playing.simulating import Simulation
from lorewright.playing.sweeping import Sweep
from lorewright.wording import listing, quote


def with_notes(
    catalogue: Catalogue, results: list[Simulation], sweep: Sweep | None
) -> list[Simulation]:
    by_record: dict[str, list[Simulation]] = {}
    for result in results:
        by_record.setdefault(result.player.subject.record, []).append(result)
    unmoved = {record for record, group in by_record.items() if _are_alike(group)}
    noted = []
    for result in results:
        subject, policy, _ = result.player
        ignored = catalogue.bot_table(subject).ignored_by(policy)
        notes = [f"The {policy} policy ignores {listing(ignored)}."] if ignored else []
        if sweep and sweep.name not in ignored and subject.record in unmoved:
            notes.append(f"Every value of {quote(sweep.name)} gave the same results.")
        noted.append(replace(result, remarks=[*result.remarks, *notes]))
    return noted


def _are_alike(results: list[Simulation]) -> bool:
    first, *others = ((each.wins, each.figures, each.sections) for each in results)
    return bool(others) and all(each == first for each in others)
