"""`lorewright simulate`."""

import json
from pathlib import Path

import click

from lorewright.cli import playing, shared
from lorewright.faults import RefusalError
from lorewright.playing.balancing import FAILS, HOLDS, UNKNOWN, Check, check_balance
from lorewright.playing.catalogue import Catalogue, Subject, first_setups
from lorewright.playing.simulating import Player, Simulation, simulate
from lorewright.playing.workers import Workers
from lorewright.project.loading import find_root
from lorewright.report import simulation as report
from lorewright.report.terminal import printable
from lorewright.suggest import choices_hint
from lorewright.wording import plural, quote

_GAMES = 500
_MOST_GAMES_CHECKED = 6_400
_STYLES = {HOLDS: "good", FAILS: "error", UNKNOWN: "warning"}


@click.command("simulate")
@click.argument("path", default=".", type=shared.path_type)
@playing.only_option
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"Games of each record.  [default: {_GAMES}; with --check, up to {_MOST_GAMES_CHECKED}]",
)
@click.option("--seed", type=playing.seed_type, default=1, metavar="S", help="The first game's.")
@click.option("--policy", metavar="NAME", help="For cards: heuristic, lookahead or random.")
@click.option("--line", metavar="NAME", help="One of the record's lines of play.")
@playing.set_option
@click.option("--check", is_flag=True, help="Test each declared band, and that no line dominates.")
@click.option("--strict", is_flag=True, help="With --check, fail on `unknown` too.")
@click.option(
    "--traces",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each game there, as a witness.",
)
@playing.jobs_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "csv"]),
    default="text",
    show_default=True,
    help="For people, programs or spreadsheets.",
)
def command(
    path: Path,
    only: str | None,
    games: int | None,
    seed: int,
    policy: str | None,
    line: str | None,
    setup: dict[str, str],
    check: bool,
    strict: bool,
    traces: Path | None,
    jobs: int,
    output_format: str,
) -> None:
    """Play many games with a bot, and report how they went. This is evidence, not a playtest.

    \b
    Example:
      lorewright simulate --only old-lighthouse --policy lookahead --games 100
    """
    if check and (policy or line or traces):
        raise RefusalError(
            "--check takes its policy and lines from the content, and writes no traces"
        )
    catalogue, fails = playing.open_catalogue(find_root(path), output_format)
    subjects = catalogue.with_bots(catalogue.subjects(only, setup))
    seeds = range(seed, seed + (games or (_MOST_GAMES_CHECKED if check else _GAMES)))
    with Workers(catalogue, jobs) as workers:
        if check:
            checks = _run_checks(workers, subjects, seeds)
            _print_checks(checks, output_format)
            fails |= any(c.verdict == FAILS or (strict and c.verdict == UNKNOWN) for c in checks)
        else:
            players = [_player(catalogue, each, policy, line) for each in first_setups(subjects)]
            _print_results(
                [simulate(workers, each, seeds, traces) for each in players], output_format
            )
    if fails:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _player(catalogue: Catalogue, subject: Subject, policy: str | None, line: str | None) -> Player:
    policies = catalogue.playables[subject.kind].policies
    balance = catalogue.bot_table(subject).balance()
    if policy and policy not in policies:
        raise RefusalError(
            f"unknown policy {quote(policy)}: {choices_hint(policy, policies, 'policies')}"
        )
    lines = balance.lines if balance else []
    if line and line not in lines:
        hint = choices_hint(line, lines, "lines") or "it declares none"
        raise RefusalError(f"{subject.record} has no line {quote(line)}: {hint}")
    return Player(subject, policy or policies[0], line)


def _run_checks(workers: Workers, subjects: list[Subject], seeds: range) -> list[Check]:
    return [
        check
        for subject in subjects
        if (balance := workers.catalogue.bot_table(subject).balance())
        for check in check_balance(workers, subject, balance, seeds)
    ]


def _print_results(results: list[Simulation], output_format: str) -> None:
    listed = [report.simulation_json(result) for result in results]
    if output_format == "text":
        shared.say("\n\n".join(map(report.simulation_text, results)))
    elif output_format == "csv":
        shared.say(report.as_csv(listed))
    else:
        totals = {name: sum(each[name] for each in listed) for name in ("games", "wins")}
        alone = listed[0] if len(listed) == 1 else {}
        shared.say(json.dumps({"version": 1, **totals, **alone, "results": listed}, indent=2))


def _print_checks(checks: list[Check], output_format: str) -> None:
    listed = [report.check_json(check) for check in checks]
    if output_format == "json":
        played = {
            (c.subject, line): c.games
            for c in sorted(checks, key=lambda c: c.games)
            for line in c.lines
        }
        shared.say(
            json.dumps({"version": 1, "games": sum(played.values()), "checks": listed}, indent=2)
        )
    elif output_format == "csv":
        shared.say(report.as_csv(listed))
    elif not checks:
        shared.say(
            "Nothing was checked: no record declares a win rate or two lines under `balance`."
        )
    else:
        for subject in dict.fromkeys(check.subject for check in checks):
            shared.say(printable(str(subject)))
            for check in (check for check in checks if check.subject == subject):
                shared.say_verdict(check.verdict, _STYLES[check.verdict], report.check_text(check))
        held = sum(check.verdict == HOLDS for check in checks)
        shared.say(f"{held} of {plural(len(checks), 'check')} held.")
        if any(check.verdict == UNKNOWN for check in checks):
            shared.say("An unknown is too close to its limit to tell. More --games may decide it.")
