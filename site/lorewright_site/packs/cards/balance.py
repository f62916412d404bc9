"""A world's simulated games, as charts."""

from lorewright.playing.catalogue import Subject
from lorewright.playing.simulating import Player, Simulation
from lorewright.records import Record
from lorewright.wording import plural
from lorewright_engine.face import Json
from lorewright_site.markup import Html, prose
from lorewright_site.page import Page
from lorewright_site.parts.charts import Bar, bar_chart, share_bar
from lorewright_site.parts.widgets import facts
from lorewright_site.site import Site

_MOST_BARS = 30
_MOST_ENDINGS = 8


def add_balance(site: Site, page: Page, world: Record, subjects: list[Subject]) -> None:
    written = world.get("balance", {})
    policy = written.get("policy", "heuristic")
    first, *others = subjects
    players = {
        f"The {policy} bot": Player(first, policy),
        **{f"On the line {line}": Player(first, policy, line) for line in written.get("lines", ())},
        **{f"With the deck {dict(each.setup)['deck']}": Player(each, policy) for each in others},
        "The random bot": Player(first, "random"),
    }
    results = {name: site.evidence.simulation(each, written) for name, each in players.items()}
    main = next(iter(results.values()))
    page.heading("Balance")
    page.note(
        f"Bots played {plural(main.games, 'game')} for each bar, from seed {main.seed}."
        " This is evidence: it is neither proof nor a playtest."
    )
    band = written.get("winRate")
    aim = f" The shaded band, {band['min']:.0%} to {band['max']:.0%}, is the aim." if band else ""
    page.add(
        bar_chart(
            "Games won",
            [share_bar(name, each.wins, each.games) for name, each in results.items()],
            most=1,
            band=(band["min"], band["max"]) if band else None,
            caption=f"A whisker is the 95% interval.{aim}",
        ),
        facts((f"The line {n}", s.get("description")) for n, s in written.get("lines", {}).items()),
        facts(
            [
                ("Turns in a won game", main.figures["meanTurnsWon"]),
                ("Turns in a lost game", main.figures["meanTurnsLost"]),
                ("Games stopped unfinished", main.unfinished or None),
            ]
        ),
        _losses(site, page, main),
        _fates(site, page, main, "What became of each hazard", ["cleared", "discarded"]),
        _fates(site, page, main, "How often each card was played", ["played"]),
    )
    for remark in main.remarks:
        page.note("Note: ", prose(remark))


def _rows(result: Simulation, key: str) -> list[Json]:
    return [row for section in result.sections if section.key == key for row in section.rows]


def _losses(site: Site, page: Page, result: Simulation) -> Html | None:
    rows = _rows(result, "losses")
    bars = [
        Bar(
            [
                f"Act {row['act']}, {row['reason']}",
                [": ", site.link_to(page, "card", row["card"])] if row["card"] else None,
            ],
            [row["games"]],
            plural(row["games"], "game"),
        )
        for row in rows[:_MOST_ENDINGS]
    ]
    if rest := sum(row["games"] for row in rows[_MOST_ENDINGS:]):
        bars.append(Bar("Other endings", [rest], plural(rest, "game")))
    return bar_chart("What ended the lost games", bars) if bars else None


def _fates(site: Site, page: Page, result: Simulation, title: str, fates: list[str]) -> Html:
    rows = [row for row in _rows(result, "cards") if row[fates[0]] is not None]
    rows.sort(key=lambda row: -sum(row[fate] for fate in fates))
    bars = [
        Bar(
            site.link_to(page, "card", row["card"]),
            [row[fate] for fate in fates],
            " + ".join(f"{row[fate]:.1f}" for fate in fates),
        )
        for row in rows[:_MOST_BARS]
    ]
    cut = f" These are the first {_MOST_BARS} of {len(rows):,}." * (len(rows) > _MOST_BARS)
    legend = fates if len(fates) > 1 else ()
    return bar_chart(title, bars, legend=legend, caption=f"Times a game, on average.{cut}")
