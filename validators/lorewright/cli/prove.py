"""`lorewright prove`."""

import json
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

import click

from lorewright.cli import options, playing, shared, since
from lorewright.faults import RefusalError
from lorewright.playing.proving import PROVED, REFUTED, UNKNOWN, Settled, prove, recorded_folder
from lorewright.playing.touring import take_tours
from lorewright.playing.witness import write_witness
from lorewright.playing.workers import Workers
from lorewright.project.files import OUTPUT_FOLDER, WITNESS_FOLDER
from lorewright.report import tours
from lorewright.wording import join
from lorewright_engine.face import Json

_STYLES = {PROVED: "good", REFUTED: "error", UNKNOWN: "warning"}


@click.command("prove")
@options.path
@options.only
@since.base_option()
@options.strict("warnings and `unknown` claims")
@click.option("--record", is_flag=True, help=f"Keep the witnesses in {WITNESS_FOLDER}/.")
@playing.budget_option
@playing.jobs_option
@options.formats()
def command(
    root: Path,
    only: str | None,
    revision: str | None,
    strict: bool,
    record: bool,
    budget: int,
    jobs: int,
    output_format: str,
) -> None:
    """Show that the content can be played: each claim is proved, refuted or unknown.

    A proof is a witness, which `lorewright replay` plays back. Recorded ones are tried first.

    \b
    Example:
      lorewright prove --strict --record
    """
    catalogue, has_errors, affected = since.open_since(revision, root, output_format)
    recorded = recorded_folder(root)
    unavailable = catalogue.unavailable(subjects := affected(catalogue.subjects(only)))
    subjects = [each for each in subjects if each not in unavailable]
    with Workers(catalogue, jobs) as workers:
        claims = list(prove(workers, subjects, budget, recorded))
    scratch = recorded if record else root / OUTPUT_FOLDER / WITNESS_FOLDER
    toured = list(take_tours(catalogue, subjects, budget, partial(_keep_all, root, scratch)))
    files = [_keep(root, recorded if each.is_recorded else scratch, each) for each in claims]
    verdicts = Counter(each.verdict for each in claims) + Counter(each.verdict for each in toured)
    if output_format == "json":
        listed = [_as_json(each, file, root) for each, file in zip(claims, files, strict=True)]
        body = {"version": 1, "claims": listed + tours.as_json(toured, root)}
        if unavailable:
            body["unavailable"] = [
                {"kind": s.kind, "id": s.id, "reason": why} for s, why in unavailable.items()
            ]
        shared.say(json.dumps(body | ({"coverage": tours.coverage(toured)} if toured else {})))
    else:
        for each, file in zip(claims, files, strict=True):
            _print(each, file, record)
        for verdict, text, file, until in tours.as_lines(toured, lists_all=only is not None):
            shared.say_verdict(verdict, _STYLES[verdict], text)
            if file:
                shared.say_lines(f"         lorewright replay {shared.shown(file)} --until {until}")
        for subject, reason in unavailable.items():
            shared.say_lines(f"{subject} is unavailable, and makes no claim: {reason}")
        if counted := tours.coverage_in_words(toured):
            more = "" if only else " `--only ID` lists the witness of each."
            shared.say(f"Coverage: {counted}.{more}")
        totals = join(f"{total:,} {verdict}" for verdict, total in verdicts.items())
        shared.say(f"{totals or 'There is nothing to prove'}.")
    is_doubtful = verdicts[UNKNOWN] or any(each.warning for each in claims)
    if has_errors or verdicts[REFUTED] or (strict and is_doubtful):
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _within(root: Path, path: Path) -> Path:
    if not path.resolve().is_relative_to(root):
        raise RefusalError(f"{path} is a link that leads outside the project")
    return path


def _keep(root: Path, folder: Path, settled: Settled) -> Path | None:
    if settled.witness is None:
        return None
    path = folder / settled.file_name
    return path if settled.is_recorded else _write(root, path, settled.witness)


def _keep_all(root: Path, folder: Path, stem: str, witnesses: list[Json]) -> list[Path]:
    """They replace those of an earlier tour, which may have been more."""
    paths = [_write(root, folder / f"{stem}.{n}.json", each) for n, each in enumerate(witnesses, 1)]
    for number in count(len(paths) + 1):
        if not (stale := folder / f"{stem}.{number}.json").is_file():
            break
        _within(root, stale).unlink()
    return paths


def _write(root: Path, path: Path, witness: Json) -> Path:
    if path.is_symlink():
        raise RefusalError(f"{path} is a link, so it will not be replaced")
    write_witness(_within(root, path), witness)
    return path


def _print(settled: Settled, file: Path | None, was_recorded: bool) -> None:
    text = f"that {settled.subject} is {settled.claim}: {settled.reason}"
    shared.say_verdict(settled.verdict, _STYLES[settled.verdict], text)
    if settled.warning:
        shared.say_lines(f"         warning: {settled.warning}")
    if settled.note:
        advice = "" if was_recorded or not file else "; `prove --record` renews it"
        shared.say_lines(f"         note: {settled.note}{advice}")
    if file:
        shared.say_lines(f"         lorewright replay {shared.shown(file)}")


def _as_json(settled: Settled, file: Path | None, root: Path) -> Json:
    return {
        **settled.subject.as_json(),
        "claim": settled.claim,
        "verdict": settled.verdict,
        "reason": settled.reason,
        "note": settled.note,
        "warning": settled.warning,
        "witnessFile": file.relative_to(root).as_posix() if file else None,
        "witness": settled.witness,
    }
