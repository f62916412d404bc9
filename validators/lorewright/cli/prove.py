"""`lorewright prove`."""

import json
from collections import Counter
from pathlib import Path

import click

from lorewright.cli import playing, shared
from lorewright.faults import RefusalError
from lorewright.playing.proving import PROVED, REFUTED, UNKNOWN, Settled, prove
from lorewright.playing.witness import write_witness
from lorewright.playing.workers import Workers
from lorewright.project.files import OUTPUT_FOLDER, WITNESS_FOLDER
from lorewright.project.loading import find_root
from lorewright.report.terminal import printable
from lorewright.wording import join
from lorewright_engine.face import Json

_STYLES = {PROVED: "good", REFUTED: "error", UNKNOWN: "warning"}


@click.command("prove")
@click.argument("path", default=".", type=shared.path_type)
@playing.only_option
@click.option("--strict", is_flag=True, help="Fail on `unknown` too.")
@click.option("--record", is_flag=True, help=f"Keep the witnesses in {WITNESS_FOLDER}/.")
@click.option(
    "--budget",
    type=click.IntRange(1),
    default=400_000,
    show_default=True,
    metavar="STEPS",
    help="How long to search for each claim, in the engine's steps.",
)
@playing.jobs_option
@shared.format_option
def command(
    path: Path,
    only: str | None,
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
    root = find_root(path)
    catalogue, has_errors = playing.open_catalogue(root, output_format)
    recorded = _within(root, root / WITNESS_FOLDER)
    with Workers(catalogue, jobs) as workers:
        claims = list(prove(workers, catalogue.subjects(only), budget, recorded))
    scratch = recorded if record else root / OUTPUT_FOLDER / WITNESS_FOLDER
    files = [_keep(root, recorded if each.is_recorded else scratch, each) for each in claims]
    verdicts = Counter(each.verdict for each in claims)
    if output_format == "json":
        listed = [_as_json(each, file, root) for each, file in zip(claims, files, strict=True)]
        shared.say(json.dumps({"version": 1, "claims": listed}))
    else:
        for each, file in zip(claims, files, strict=True):
            _print(each, file, record)
        shared.say(join(f"{count} {verdict}" for verdict, count in verdicts.items()) + ".")
    if has_errors or verdicts[REFUTED] or (strict and verdicts[UNKNOWN]):
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _within(root: Path, path: Path) -> Path:
    if not path.resolve().is_relative_to(root):
        raise RefusalError(f"{path} is a link that leads outside the project")
    return path


def _keep(root: Path, folder: Path, settled: Settled) -> Path | None:
    if settled.witness is None:
        return None
    path = folder / settled.file_name
    if path.is_symlink():
        raise RefusalError(f"{path} is a link, so it will not be replaced")
    if not settled.is_recorded:
        write_witness(_within(root, path), settled.witness)
    return path


def _print(settled: Settled, file: Path | None, was_recorded: bool) -> None:
    text = f"that {settled.subject} is {settled.claim}: {settled.reason}"
    shared.say_verdict(settled.verdict, _STYLES[settled.verdict], printable(text))
    if settled.note:
        advice = "" if was_recorded or not file else "; `prove --record` renews it"
        shared.say(printable(f"         note: {settled.note}{advice}"))
    if file:
        shared.say(printable(f"         lorewright replay {shared.shown(file)}"))


def _as_json(settled: Settled, file: Path | None, root: Path) -> Json:
    return {
        "kind": settled.subject.kind,
        "id": settled.subject.id,
        "setup": dict(settled.subject.setup),
        "claim": settled.claim,
        "verdict": settled.verdict,
        "reason": settled.reason,
        "note": settled.note,
        "witnessFile": file.relative_to(root).as_posix() if file else None,
        "witness": settled.witness,
    }
