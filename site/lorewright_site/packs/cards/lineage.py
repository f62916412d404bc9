"""Which card brings which, as a diagram."""

from collections.abc import Iterator

from lorewright.packs.cards.effects import effects_of
from lorewright.packs.cards.survey import World
from lorewright.records import Record
from lorewright_site.page import Page
from lorewright_site.parts.diagrams import Flowchart
from lorewright_site.site import Site

_OCCASIONS = {
    "onDraw": "drawn",
    "onPartialClear": "hit",
    "onCleared": "cleared",
    "onDiscarded": "discarded",
    "onEndOfTurn": "end of turn",
    "onEndOfTurnPassive": "each turn",
    "effect": "played",
}


def add_lineage(site: Site, page: Page, world: World) -> None:
    arrows: dict[tuple[Record, Record], dict[str, None]] = {}
    for holder in (world.record, *world.cards):
        for brought, occasion in _brought_by(site, world, holder):
            arrows.setdefault((holder, brought), {})[occasion] = None
    if not arrows:
        return
    chart = Flowchart(page, "LR")
    for pair, occasions in arrows.items():
        for record in pair:
            is_hazard = record.kind == "card" and record["kind"] == "world"
            shape, tone = ("box", "warn") if is_hazard else ("round", "info")
            # The label of a loop would be drawn over those of other arrows.
            itself = ", ".join(arrows.get((record, record), ()))
            words = [site.name(record), *[f"(itself: {itself})"] * bool(itself)]
            chart.box(record, *words, shape=shape, tone=tone, path=site.path(record))
        if pair[0] is not pair[1]:
            chart.arrow(*pair, ", ".join(occasions))
    page.heading("Which card brings which")
    page.note(
        "Hazards are square. Each arrow says when one brings the other.",
        " There are more than fit here: each card's page has its own." * chart.is_cut,
    )
    page.add(chart.html("Which card brings which"))


def _brought_by(site: Site, world: World, holder: Record) -> Iterator[tuple[Record, str]]:
    for effect in effects_of(holder):
        is_threat = effect.kind == "AddThreatToWorldDeck"
        card = world.record.get("threat") if is_threat else effect.fields.get("template")
        for kind, name in (("card", card), ("pool", effect.fields.get("setId"))):
            if name and (brought := site.content.get(kind, name)):
                yield brought, _OCCASIONS[effect.slot]
