"""The pack's kinds, and where their files are."""

from collections.abc import Iterator, Sequence

from lorewright.api import (
    Content,
    Fault,
    PackKind,
    ProjectError,
    Record,
    Setting,
    Source,
    Translated,
    Translator,
    Value,
    did_you_mean,
    listing,
    near,
    quote,
)
from lorewright.packs.ledger.ids import FINDING_FAMILY, family_of
from lorewright.packs.ledger.statuses import PROBED, STATUSES, day_of, split_status

SETTINGS = "ledgerSettings"
ACCEPTANCE = "ledgerAcceptance"
ACCEPTANCE_FILE = "ledger/accepted.json"
_DATA = "{yaml,yml,json}"


def _check_requirement(requirement: Record) -> Iterator[Fault]:
    if family_of(requirement["id"]) == FINDING_FAMILY:
        message = f"ids that start with `{FINDING_FAMILY}-` are those of findings"
        yield Fault(requirement.at("id"), message, "give the requirement other letters")
    status, day = split_status(requirement["status"])
    place = requirement.at("status")
    if day is not None:
        yield from _check_day(requirement, "status", day)
    elif status.startswith(PROBED):
        yield Fault(place, f"`{PROBED}` needs its date", f"write `{PROBED} (YYYY-MM-DD)`")
    elif status not in STATUSES:
        hint = did_you_mean(near(status, STATUSES)) or f"the statuses are {listing(STATUSES)}"
        yield Fault(place, f"unknown status {quote(status)}", hint)


def _check_date(record: Record) -> Iterator[Fault]:
    if "date" in record.value:
        yield from _check_day(record, "date", record["date"])


def _check_day(record: Record, field: str, day: str) -> Iterator[Fault]:
    if day_of(day) is None:
        message = f"{quote(day)} is not a date"
        yield Fault(record.at(field), message, "write a day of the calendar, as YYYY-MM-DD")


def globs_of(settings: Record) -> list[str]:
    return Setting(settings["tests"], settings.at("tests")).globs()


def _check_settings(settings: Record) -> Iterator[Fault]:
    if settings.base or settings.document:
        yield Fault(settings.whole(), "the settings are one map", "keep them at the file's top")
    try:
        if "tests" in settings.value:
            globs_of(settings)
    except ProjectError as error:
        yield from (Fault(each.place, each.message, each.hint) for each in error.faults)


def _read_guides(
    sources: Sequence[Source], content: Content
) -> tuple[list[Translated], list[Fault]]:
    from lorewright.packs.ledger.guides import read_guides

    return read_guides(sources, content)


def _as_bundled(content: Content, requirement: Record) -> Value:
    from lorewright.packs.ledger.book import as_bundled

    return as_bundled(content, requirement)


def _listed(name: str) -> dict[str, Value]:
    files = [f"ledger/{name}s.{_DATA}", f"ledger/{name}s/**/*.{_DATA}"]
    return {"files": files, "id": "id", "schema": f"{name}.schema.json"}


_MARKDOWN = Translator(
    "markdown", ("md", "markdown"), _read_guides, r"<!--[ \t]*lorewright:([^\r\n]{0,1000}?)-->"
)
KINDS = (
    PackKind(
        "requirement",
        _listed("requirement"),
        check_shape=_check_requirement,
        finish_among=_as_bundled,
    ),
    PackKind("finding", _listed("finding")),
    PackKind("decision", _listed("decision"), check_shape=_check_date),
    PackKind("probe", _listed("probe"), check_shape=_check_date),
    PackKind(
        SETTINGS,
        {"files": f"ledger/settings.{_DATA}", "id": False, "schema": "settings.schema.json"},
        check_shape=_check_settings,
    ),
    PackKind(
        ACCEPTANCE, {"files": ACCEPTANCE_FILE, "id": False, "schema": "acceptance.schema.json"}
    ),
    # Last, since its translator needs the ids of the others.
    PackKind(
        "guide",
        {"files": "knowledge/**/*.{md,markdown}", "id": "id", "schema": "guide.schema.json"},
        translators=[_MARKDOWN],
        open_refs="$.links[*].to",
    ),
)
