"""The results of `simulate --sweep`: a row for each value, as text or CSV."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lorewright.playing.simulating import MOST_ACTIONS, Simulation
from lorewright.report.columns import aligned
from lorewright.report.simulation import cell, manner, under_a_header, words
from lorewright.report.terminal import printable
from lorewright.values import Value
from lorewright.wording import plural
from lorewright_engine.face import Json

# A table with more columns than this goes on below.
_MOST_COLUMNS = 10


def _value(name: str, result: Simulation) -> str:
    return dict(result.player.subject.setup)[name]


def _followed(result: Simulation) -> dict[tuple[str, str], Json]:
    """For each section that a sweep follows, by its title and column, a value for each row."""
    return {
        (section.title, section.swept): {
            str(next(iter(row.values()))): row[section.swept] for row in section.rows
        }
        for section in result.sections
        if section.swept
    }


def sweep_text(name: str, results: Sequence[Simulation]) -> str:
    by_record: dict[str, list[Simulation]] = {}
    for result in results:
        by_record.setdefault(result.player.subject.record, []).append(result)
    parts = ("\n".join(map(printable, _lines(name, each))) for each in by_record.values())
    return "\n\n".join(parts)


def _lines(name: str, results: list[Simulation]) -> Iterator[str]:
    first, values = results[0], [_value(name, each) for each in results]
    subject = first.player.subject
    subject = subject._replace(setup=tuple(pair for pair in subject.setup if pair[0] != name))
    games = plural(first.games, "game")
    yield f"{subject}: {games} at each value by {manner(first.player)}, from seed {first.seed}"
    summaries = [
        {
            each.won_word: cell("winRate", each.wins / each.games),
            **{words(figure): cell(figure, value) for figure, value in each.figures.items()},
        }
        for each in results
    ]
    yield from _tables(name, values, summaries)
    followed = [_followed(each) for each in results]
    for title, column in followed[0]:
        rows = [{k: cell(column, v) for k, v in each[title, column].items()} for each in followed]
        if any(rows):
            yield from ("", f"  {title}: {words(column).lower()}")
            yield from _tables(name, values, rows)[1:]
    notes = [remark for remark in first.remarks if all(remark in r.remarks for r in results)]
    if unfinished := sum(each.unfinished for each in results):
        notes.append(f"{unfinished:,} were stopped after {MOST_ACTIONS:,} actions, and not won.")
    yield from [""] * bool(notes) + [f"  Note: {note}" for note in notes]


def _tables(name: str, values: list[str], rows: list[dict[str, str]]) -> list[str]:
    """Each begins with a blank line."""
    columns, lines = list({column: 0 for row in rows for column in row}), []
    for at in range(0, len(columns), _MOST_COLUMNS):
        part = columns[at : at + _MOST_COLUMNS]
        cells = [[name, *map(printable, part)]]
        for value, row in zip(values, rows, strict=True):
            cells.append([printable(value), *(row.get(column, "-") for column in part)])
        lines += ["", *aligned(cells, 4, range(1, len(part) + 1))]
    return lines


def sweep_rows(name: str, results: Sequence[Simulation]) -> list[list[Value]]:
    rows = []
    for result in results:
        subject, policy, line = result.player
        row = {name: _as_number(_value(name, result)), "kind": subject.kind, "id": subject.id}
        row |= {setting: _as_number(value) for setting, value in subject.setup}
        row |= {"policy": policy, **({"line": line} if line else {}), "seed": result.seed}
        row |= {"games": result.games, "wins": result.wins, "unfinished": result.unfinished}
        row |= {"winRate": result.wins / result.games, **result.figures}
        for (_, column), values in _followed(result).items():
            row |= {f"{column}.{key}": value for key, value in values.items()}
        rows.append(row)
    return under_a_header(rows)


def _as_number(text: str) -> Value:
    """As text, a negative one would be taken for a formula."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text
