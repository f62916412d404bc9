"""The results of `simulate`, as text, JSON and CSV."""

import csv
import io
import re
from collections.abc import Sequence

from lorewright.playing.balancing import Check
from lorewright.playing.ranking import Ranking
from lorewright.playing.simulating import MOST_ACTIONS, Simulation
from lorewright.report.spreadsheet import inert
from lorewright.report.terminal import printable, width
from lorewright.values import Value
from lorewright.wording import plural
from lorewright_engine.face import Json

_MOST_ROWS = 40


def simulation_text(result: Simulation) -> str:
    subject, policy, line = result.player
    low, high = result.interval
    manner = f"the {policy} policy" + (f", on the line {line}" if line else "")
    lines = [
        f"{subject}: {plural(result.games, 'game')} by {manner}, from seed {result.seed}",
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
    is_text = [any(isinstance(row[name], str) for row in rows) for name in names]
    more = len(rows) - _MOST_ROWS
    return aligned(cells, is_text) + [f"    and {more} more, in --format json"] * (more > 0)


def aligned(cells: Sequence[Sequence[str]], is_text: Sequence[bool]) -> list[str]:
    columns = range(len(is_text))
    widths = [max(width(row[column]) for row in cells) for column in columns]

    def padded(text: str, column: int) -> str:
        gap = " " * (widths[column] - width(text))
        return text + gap if is_text[column] else gap + text

    return ["    " + "  ".join(map(padded, row, columns)).rstrip() for row in cells]


def simulation_json(result: Simulation) -> Json:
    subject, policy, line = result.player
    return {
        "kind": subject.kind,
        "id": subject.id,
        "setup": dict(subject.setup),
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
        "kind": check.subject.kind,
        "id": check.subject.id,
        "setup": dict(check.subject.setup),
        "check": name,
        "policy": check.policy,
        "lines": [line for line in check.lines if line] if isinstance(check, Check) else [],
        "verdict": check.verdict,
        "games": check.games,
        "estimate": round(check.estimate, 6),
        "interval": [round(bound, 6) for bound in check.interval],
        **own,
    }


def as_csv(results: Sequence[Json]) -> str:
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
    return rows_as_csv(rows)


def rows_as_csv(rows: Sequence[Json]) -> str:
    stream = io.StringIO()
    writer = csv.DictWriter(
        stream, list({name: 0 for row in rows for name in row}), lineterminator="\n"
    )
    writer.writerow({name: inert(name) for name in writer.fieldnames})
    writer.writerows({name: inert(value) for name, value in row.items()} for row in rows)
    return stream.getvalue().rstrip("\n")
