"""`lorewright simulate`."""

import json
from pathlib import Path

import click

from lorewright.cli import options, playing, shared, since
from lorewright.faults import RefusalError
from lorewright.playing.balancing import FAILS, HOLDS, UNKNOWN, Check, check_balance
from lorewright.playing.catalogue import Subject
from lorewright.playing.ranking import Ranking, check_ranking
from lorewright.playing.remarking import with_notes
from lorewright.playing.simulating import DEFAULT_GAMES, Simulation, players_of, simulate
from lorewright.playing.sweeping import Sweep, parse_sweep
from lorewright.playing.workers import Workers
from lorewright.report import simulation as report
from lorewright.report.spreadsheet import csv_bytes
from lorewright.report.sweeps import sweep_rows, sweep_text
from lorewright.report.terminal import printable
from lorewright.wording import plural, quote

_MOST_GAMES_CHECKED = 6_400
_STYLES = {HOLDS: "good", FAILS: "error", UNKNOWN: "warning"}


def _sweep(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> Sweep | None:
    if len(given) > 1:
        raise click.BadParameter("sweep one setting at a time, and fix the others with --set")
    try:
        return parse_sweep(given[0]) if given else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("simulate")
@options.path
@options.only
@since.base_option()
@playing.games_option(
    f"of each record.  [default: {DEFAULT_GAMES}; with --check, up to {_MOST_GAMES_CHECKED}]", None
)
@playing.seed_option()
@click.option(
    "--policy", metavar="NAME", help="How the bot plays, such as lookahead or always-bank."
)
@click.option("--line", metavar="NAME", help="One of the record's lines of play.")
@playing.set_option
@click.option(
    "--sweep",
    callback=_sweep,
    multiple=True,
    metavar="NAME=FROM:TO:STEP",
    help="Play the same seeds at each value of one setting. NAME=A,B,C lists the values.",
)
@click.option(
    "--check", is_flag=True, help="Test declared bands, and that no way to play dominates."
)
@options.strict("`unknown` checks")
@click.option(
    "--traces",
    type=options.FOLDER,
    metavar="DIR",
    help="Write each game there, as a witness.",
)
@playing.jobs_option
@options.formats("csv")
@options.bom
def command(
    root: Path,
    only: str | None,
    revision: str | None,
    games: int | None,
    seed: int,
    policy: str | None,
    line: str | None,
    setup: dict[str, str],
    sweep: Sweep | None,
    check: bool,
    strict: bool,
    traces: Path | None,
    jobs: int,
    output_format: str,
    bom: bool,
) -> None:
    """Play many games with a bot, and report how they went. This is evidence, not a playtest.

    \b
    Example:
      lorewright simulate --only old-lighthouse --policy lookahead --games 100
      lorewright simulate --sweep dive.depthBonusPerFloor=0.1:0.5:0.05 --format csv

    The ids there are those of the projects that `init --template` makes.
    """
    if check and (policy or line or traces):
        raise RefusalError(
            "--check takes its policy and lines from the content, and writes no traces"
        )
    options.refuse_idle_bom(bom, output_format)
    if sweep and sweep.name in setup:
        raise RefusalError(f"{quote(sweep.name)} is given to both --set and --sweep")
    catalogue, fails, affected = since.open_since(revision, root, output_format)
    setups = sweep.setups(setup) if sweep else [setup]
    seeds = range(seed, seed + (games or (_MOST_GAMES_CHECKED if check else DEFAULT_GAMES)))
    with Workers(catalogue, jobs) as workers:
        if check:
            # A job that checks every project must not fail on one that no bot plays.
            needs_bots = bool(only or setup or sweep)
            subjects = [s for each in setups for s in catalogue.subjects(only, each, needs_bots)]
            subjects = [each for each in subjects if catalogue.playables[each.kind].policies]
            checks = _run_checks(workers, subjects := affected(subjects), seeds)
            if subjects or output_format != "text":
                reasons = {each: catalogue.bot_table(each).why_unchecked() for each in subjects}
                unchecked = {subject: why for subject, why in reasons.items() if why}
                _print_checks(checks, unchecked, output_format, bom)
            fails |= any(c.verdict == FAILS or (strict and c.verdict == UNKNOWN) for c in checks)
        else:
            # All are set up first, so that a wrong value is refused before any game is played.
            players = [
                p for each in setups for p in players_of(catalogue, only, each, policy, line)
            ]
            subjects = affected([each.subject for each in players])
            results = [
                simulate(workers, p, seeds, traces) for p in players if p.subject in subjects
            ]
            if subjects or output_format != "text":
                _print_results(with_notes(catalogue, results, sweep), sweep, output_format, bom)
    if not subjects and output_format == "text":
        shared.say("There is nothing to simulate.")
    if fails:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _run_checks(workers: Workers, subjects: list[Subject], seeds: range) -> list[Check | Ranking]:
    checks: list[Check | Ranking] = []
    balances = {subject: workers.catalogue.bot_table(subject).balance() for subject in subjects}
    for subject, balance in balances.items():
        if balance:
            checks += check_balance(workers, subject, balance, seeds)
            checks += check_ranking(workers, subject, balance, seeds)
    return checks


def _print_results(
    results: list[Simulation], sweep: Sweep | None, output_format: str, bom: bool
) -> None:
    listed = [report.simulation_json(result) for result in results]
    if output_format == "csv":
        rows = sweep_rows(sweep.name, results) if sweep else report.csv_rows(listed)
        click.echo(csv_bytes(rows, bom), nl=False)
    elif output_format == "text":
        texts = map(report.simulation_text, results)
        shared.say(sweep_text(sweep.name, results) if sweep else "\n\n".join(texts))
    else:
        totals = {name: sum(each[name] for each in listed) for name in ("games", "wins")}
        alone = listed[0] if len(listed) == 1 else {}
        swept = {"sweep": sweep._asdict()} if sweep else {}
        body = {"version": 1, **totals, **alone, **swept, "results": listed}
        shared.say(json.dumps(body, indent=2))


def _print_checks(
    checks: list[Check | Ranking], unchecked: dict[Subject, str], output_format: str, bom: bool
) -> None:
    listed = [report.check_json(check) for check in checks]
    for subject, why in unchecked.items():
        said = printable(f"Nothing was checked for {subject}: {why}.")
        click.echo(said, err=output_format != "text")
    if output_format == "json":
        played = {
            (c.subject, player): c.games
            for c in sorted(checks, key=lambda c: c.games)
            for player in (c.lines if isinstance(c, Check) else c.players)
        }
        shared.say(
            json.dumps({"version": 1, "games": sum(played.values()), "checks": listed}, indent=2)
        )
    elif output_format == "csv":
        click.echo(csv_bytes(report.csv_rows(listed), bom), nl=False)
    elif not checks and not unchecked:
        shared.say(
            "Nothing was checked: no record declares a win rate or two lines under `balance`."
        )
    elif checks:
        for subject in dict.fromkeys(check.subject for check in checks):
            shared.say_lines(str(subject))
            for check in (check for check in checks if check.subject == subject):
                shared.say_verdict(check.verdict, _STYLES[check.verdict], report.check_text(check))
        held = sum(check.verdict == HOLDS for check in checks)
        shared.say(f"{held} of {plural(len(checks), 'check')} held.")
        if any(check.verdict == UNKNOWN for check in checks):
            shared.say("An unknown is too close to its limit to tell. More --games may decide it.")
