"""The claims of a tour, for people and for programs."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lorewright.playing.proving import PROVED, REFUTED, UNKNOWN
from lorewright.playing.touring import Seen
from lorewright.wording import join, plural, quote
from lorewright_engine.face import Json

# Each witness repeats the start of the last, so a long campaign's would run to gigabytes.
MOST_EVENTS_IN_JSON = 500_000


def coverage(claims: list[Seen]) -> Json:
    counts = Counter((each.sight.noun, each.verdict) for each in claims)
    return {
        f"{noun}s": {
            "total": sum(counts[noun, verdict] for verdict in (PROVED, REFUTED, UNKNOWN)),
            **{verdict: counts[noun, verdict] for verdict in (PROVED, REFUTED, UNKNOWN)},
        }
        for noun in dict.fromkeys(noun for noun, _ in counts if noun)
    }


def coverage_in_words(claims: list[Seen]) -> str:
    return join(
        f"{counts[PROVED]:,} of {plural(counts['total'], nouns[:-1])}"
        for nouns, counts in coverage(claims).items()
    )


def as_lines(claims: list[Seen], lists_all: bool) -> Iterator[tuple[str, str, Path | None, int]]:
    """Each verdict with its words and witness. Proved parts are only counted, unless asked for."""
    for record, own in groupby(claims, key=lambda each: f"{each.sight.kind}:{each.sight.id}"):
        main, *parts = own
        reason = (
            f"{coverage_in_words(parts)} proved"
            if parts and main.verdict == PROVED
            else main.reason
        )
        text = f"that {record} is {main.sight.claim}: {reason}"
        yield (
            main.verdict,
            text,
            None if parts and main.verdict == PROVED else main.file,
            main.actions,
        )
        for each in parts if main.verdict != REFUTED else ():
            if lists_all or each.verdict != PROVED:
                text = f"  {each.sight.claim} {quote(each.sight.text)}: {each.reason}"
                yield each.verdict, text, each.file, each.actions


def as_json(claims: list[Seen], root: Path) -> list[Json]:
    has_room = sum(each.events for each in claims) <= MOST_EVENTS_IN_JSON
    return [
        {
            "kind": each.sight.kind,
            "id": each.sight.id,
            "setup": {},
            "claim": each.sight.claim,
            "text": each.sight.text,
            "verdict": each.verdict,
            "reason": each.reason,
            "note": None,
            "witnessFile": each.file.relative_to(root).as_posix() if each.file else None,
            "until": each.actions if each.file else None,
            "witness": each.witness if has_room else None,
        }
        for each in claims
    ]
