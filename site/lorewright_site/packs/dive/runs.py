"""What simulated dives show: the risk and reward curve, the policies, and each card's worth."""

from lorewright.packs.dive.playing.policies import RANDOM
from lorewright.playing.catalogue import Subject
from lorewright.playing.simulating import Player, Simulation
from lorewright.records import Record
from lorewright.wording import plural
from lorewright_engine.dive.arithmetic import LARGEST
from lorewright_site.markup import Child, joined, prose
from lorewright_site.packs.dive.parts import add_cards, add_tuning
from lorewright_site.page import Page
from lorewright_site.parts.charts import Bar, Point, bar_chart, curve_chart
from lorewright_site.parts.fields import Fields
from lorewright_site.parts.tables import plain_table
from lorewright_site.parts.widgets import spoiler, verdict
from lorewright_site.site import Site

_MOST_CURVES = 4
_CLAIMS = {"clearable": "{} can be cleared.", "always bankable": "{} always leaves a way to bank."}


def fill(site: Site, page: Page, model: Record) -> None:
    biomes = site.kinds["biome"][:_MOST_CURVES]
    page.introduce(
        "Each floor ends in a choice: bank the haul, or carry it down to richer floors and risk it."
    )
    _add_curves(site, page, model, biomes)
    if len(biomes) < len(site.kinds["biome"]):
        page.note("Each of the other biomes has its curve on its own page.")
    _add_policies(site, page, model, biomes[0])
    page.heading("What is proved")
    for biome in biomes:
        _add_verdicts(site, page, model, biome)
    page.heading("Cards")
    add_cards(site, page)
    _add_worth(site, page, model, biomes[0])
    page.heading("Tuning")
    add_tuning(site, page)
    page.add(spoiler("The encounter model", Fields(site, page, model).whole(("id", "name"))))


def fill_biome(site: Site, page: Page, biome: Record) -> None:
    rows = (
        [
            number,
            floor.get("guardian"),
            joined(site.link_to(page, "pad", pad) for pad in floor["pads"]),
            "runs" if floor["clock"] else "none",
        ]
        for number, floor in enumerate(biome["floors"], 1)
    )
    page.add(plain_table(["Floor", "Guardian", "Pads", "Clock"], rows))
    for model in site.kinds.get("dive", [])[:1]:
        _add_verdicts(site, page, model, biome)
        _add_curves(site, page, model, [biome])
        _add_policies(site, page, model, biome)


def _subject(model: Record, biome: Record, **dials: int) -> Subject:
    setup = {"biome": biome.id, **dials}
    return Subject("dive", str(model.id), tuple((n, str(value)) for n, value in setup.items()))


def _simulated(
    site: Site, model: Record, subject: Subject, policy: str | None = None
) -> Simulation:
    player = Player(subject, policy or next(iter(model["policies"])))
    return site.evidence.simulation(player, model["policies"])


def _mean(result: Simulation) -> str:
    margin = result.figures["plusOrMinus"]
    return f"{result.figures['meanBanked']:,.0f}" + (f" ± {margin:,.0f}" if margin else "")


def _add_verdicts(site: Site, page: Page, model: Record, biome: Record) -> None:
    for settled in site.evidence.verdicts(_subject(model, biome), None):
        page.add(
            verdict(settled, _CLAIMS.get(settled.claim, settled.claim).format(site.name(biome)))
        )


def _add_curves(site: Site, page: Page, model: Record, biomes: list[Record]) -> None:
    curves: list[tuple[str, list[Point]]] = []
    rows: list[list[Child]] = []
    for biome in biomes:
        points = []
        for depth in range(len(biome["floors"])):
            # With the other limits out of reach, depth alone decides when the bot banks.
            limits = {"bankAtDepth": depth, "bankBelowHealth": 0, "bankAtValue": LARGEST}
            result = _simulated(site, model, _subject(model, biome, **limits))
            risk, (least, most) = 1 - result.wins / result.games, result.interval
            points.append(Point(risk, result.figures["meanBanked"], str(depth + 1)))
            lost = f"{risk:.0%} ({1 - most:.0%} to {1 - least:.0%})"
            rows.append([site.link(page, biome), depth + 1, lost, _mean(result)])
        curves.append((site.name(biome), points))
    page.heading("Risk and reward")
    caption = (
        "The number in a point is the floor on which the bot banks, however hurt it is."
        f" Each point is {plural(site.evidence.games, 'dive')}, from seed 1."
    )
    table = plain_table(["Biome", "Banks on floor", "Dives lost", "Mean value banked"], rows)
    assumption = (
        "These figures come from the encounter model, which is an assumption about the game."
        " They are evidence, and neither proof nor a playtest."
    )
    page.add(
        curve_chart("What going deeper buys", curves, "Dives lost", "Mean value banked", caption),
        spoiler("The figures, with their 95% intervals", table),
    )
    page.note(assumption)


def _add_policies(site: Site, page: Page, model: Record, biome: Record) -> None:
    subject = _subject(model, biome)
    names = [name for name in site.evidence.catalogue.policies(subject) if name != RANDOM]
    bars = []
    for name in names:
        result = _simulated(site, model, subject, name)
        mean, margin = result.figures["meanBanked"], result.figures["plusOrMinus"]
        text = f"{_mean(result)}, and {1 - result.wins / result.games:.0%} lost"
        bars.append(Bar(name, [mean], text, margin and (max(0, mean - margin), mean + margin)))
    title = f"Mean value banked by each policy, in {site.name(biome)}"
    page.add(bar_chart(title, bars, caption="A whisker is the 95% interval."))


def _add_worth(site: Site, page: Page, model: Record, biome: Record) -> None:
    result = _simulated(site, model, _subject(model, biome))
    cards = [row for each in result.sections if each.key == "cards" for row in each.rows]
    picked = sorted((row for row in cards if row["trials"]), key=lambda row: -row["worth"])
    bars = [
        Bar(
            site.link_to(page, "upgrade", row["card"]),
            [max(0, row["worth"])],
            f"{row['worth']:+.1f}"
            + (
                f" ± {row['plusOrMinus']:.1f}"
                if row["plusOrMinus"] is not None
                else ", from few trials"
            ),
        )
        for row in picked
    ]
    caption = f"Value banked, against taking no card, by the {result.player.policy} policy."
    if bars:
        page.add(
            bar_chart(f"What each card is worth, in {site.name(biome)}", bars, caption=caption)
        )
    for remark in result.remarks:
        page.note("Note: ", prose(remark))
