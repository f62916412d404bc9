"""The results of `simulate`, as text, JSON and CSV."""

import re
from collections.abc import Sequence

from lorewright.playing.balancing import Check
from lorewright.playing.ranking import Ranking
from lorewright.playing.simulating import MOST_ACTIONS, Player, Simulation
from lorewright.report.columns import aligned
from lorewright.report.terminal import printable
from lorewright.values import Value
from lorewright.wording import plural
from lorewright_engine.face import Json

_MOST_ROWS = 40


def simulation_text(result: Simulation) -> str:
    subject = result.player.subject
    low, high = result.interval
    lines = [
        f"{subject}: {plural(result.games, 'game')} by {manner(result.player)},"
        f" from seed {result.seed}",
        f"  {result.won_word} {result.wins:,}: {result.wins / result.games:.1%}"
        f" (95% interval {low:.1%} to {high:.1%})",
        *(f"  {words(name)}: {cell(name, value)}" for name, value in result.figures.items()),
    ]
    if result.unfinished:
        lines.append(
            f"  Stopped after {MOST_ACTIONS:,} actions, and not won: {result.unfinished:,}"
        )
    for section in result.sections:
        lines += ["", f"  {section.title}", *table(section.rows)] if section.rows else []
    lines += [""] * bool(result.remarks) + [f"  Note: {remark}" for remark in result.remarks]
    return "\n".join(map(printable, lines))


def manner(player: Player) -> str:
    return f"the {player.policy} policy" + (f", on the line {player.line}" if player.line else "")


def words(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f" {capital[0]}", name).capitalize()


def cell(name: str, value: Value) -> str:
    if isinstance(value, bool | None):
        return "yes" if value else "-"
    if name.endswith("Rate"):
        return f"{value:.1%}"
    return f"{value:.2f}" if isinstance(value, float) else printable(str(value))


def table(rows: Sequence[Json]) -> list[str]:
    names = list(rows[0])
    cells = [[*map(words, names)], *([*map(cell, row, row.values())] for row in rows[:_MOST_ROWS])]
    numbers = [
        at for at, name in enumerate(names) if not any(isinstance(r[name], str) for r in rows)
    ]
    more = len(rows) - _MOST_ROWS
    return aligned(cells, 4, numbers) + [f"    and {more} more, in --format json"] * (more > 0)


def simulation_json(result: Simulation) -> Json:
    subject, policy, line = result.player
    return {
        **subject.as_json(),
        "policy": policy,
        "line": line,
        "seed": result.seed,
        "games": result.games,
        "wins": result.wins,
        "unfinished": result.unfinished,
        "winRate": result.wins / result.games,
        "interval": [round(bound, 6) for bound in result.interval],
        **result.figures,
        **{section.key: list(section.rows) for section in result.sections},
        "remarks": result.remarks,
    }


def _ranking_text(check: Ranking) -> str:
    low, high = check.interval
    within = f" ({low:+,.1f} to {high:+,.1f})" if check.games > 1 else ""
    return (
        f"{check.policy} is not the best policy: its mean {check.noun} is {check.mean:,.1f}, and"
        f" that of {check.rival} differs by {check.estimate:+,.1f}{within}"
        f" in {plural(check.games, 'game')}"
    )


def check_text(check: Check | Ranking) -> str:
    if isinstance(check, Ranking):
        return printable(_ranking_text(check))
    (low, high), (least, most) = check.interval, check.allowed
    if len(check.lines) == 2:
        what = f"neither {check.lines[0]} nor {check.lines[1]} dominates"
        measured = f"{100 * check.estimate:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f})"
        wanted = f"within {100 * most:g}"
    else:
        what = f"win rate of {check.lines[0] or 'the ' + check.policy + ' policy'}"
        measured = f"{check.estimate:.1%} ({low:.1%} to {high:.1%})"
        wanted = f"{100 * least:g}% to {100 * most:g}%"
    return printable(f"{what}: {measured} in {plural(check.games, 'game')}; wanted {wanted}")


def check_json(check: Check | Ranking) -> Json:
    own: Json
    if isinstance(check, Ranking):
        name, own = "notBest", {"rival": check.rival, "mean": round(check.mean, 6)}
    else:
        name = "dominance" if len(check.lines) == 2 else "winRate"
        own = {"allowed": list(check.allowed)}
    return {
        **check.subject.as_json(),
        "check": name,
        "policy": check.policy,
        "lines": [line for line in check.lines if line] if isinstance(check, Check) else [],
        "verdict": check.verdict,
        "games": check.games,
        "estimate": round(check.estimate, 6),
        "interval": [round(bound, 6) for bound in check.interval],
        **own,
    }


def csv_rows(results: Sequence[Json]) -> list[list[Value]]:
    """One table: a row for each result, then one for each row of its sections."""
    rows = []
    for result in results:
        flat: Json = {}
        for name, value in result.items():
            if name in ("interval", "allowed"):
                flat |= {f"{name}Low": value[0], f"{name}High": value[1]}
            elif name in ("setup", "lines"):
                flat |= value if name == "setup" else {name: " ".join(value)}
            elif not isinstance(value, list):
                flat[name] = value
        rows.append({"section": "summary", **flat})
        who = {name: flat[name] for name in ("kind", "id", *result["setup"], "policy")}
        for name, value in result.items():
            inner = (
                [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []
            )
            rows += [{"section": name, **who, **row} for row in inner]
    return under_a_header(rows)


def under_a_header(rows: Sequence[Json]) -> list[list[Value]]:
    names = list(dict.fromkeys(name for row in rows for name in row))
    return [names, *([row.get(name) for name in names] for row in rows)]
