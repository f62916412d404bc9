"""A world's page, and the list of worlds."""

from lorewright.packs.cards.colours import is_colour
from lorewright.packs.cards.playing.table import CardTable
from lorewright.packs.cards.survey import World
from lorewright.playing.catalogue import Subject
from lorewright.records import Record
from lorewright.wording import plural
from lorewright_engine.cards.text import passive_text
from lorewright_site.markup import Html, html, joined, paragraphs, tag
from lorewright_site.packs.cards.balance import add_balance
from lorewright_site.packs.cards.faces import counted, spread
from lorewright_site.packs.cards.library import hues, library_of
from lorewright_site.packs.cards.lineage import add_lineage
from lorewright_site.page import Page
from lorewright_site.parts.widgets import bullets, callout, facts, picture, tile, tiles, verdict
from lorewright_site.site import Site, in_words


def listing(site: Site, page: Page) -> None:
    def words(world: Record) -> Html:
        warning = (
            tag("em", " Opens with a support notice.") if library_of(site).notices(world) else None
        )
        return html(world.get("display", {}).get("story", ""), warning)

    page.introduce("Each world is three acts of hazards, with a trick of its own.")
    listed = (world.record for world in library_of(site).worlds)
    page.add(
        tiles(tile(page, site.path(w), site.name(w), words(w), pictures(site, w)) for w in listed)
    )


def pictures(site: Site, world: Record) -> list[str]:
    """Its backdrop, and what intrudes on it."""
    names = world.get("theme", {}).get("backdrop"), world.get("assets", {}).get("overlay")
    return [file for name in names if (file := site.art("art", name))]


def fill(site: Site, page: Page, record: Record) -> None:
    world = library_of(site).surveyed[record]
    page.lead[:0] = [_notice(notice) for notice in library_of(site).notices(record)]
    subjects = [Subject("world", world.id, (("deck", deck),)) for deck in record["starterDecks"]]
    _add_opening(site, page, record, subjects)
    _add_palette(page, record)
    if notes := record.get("help", {}).get("notes"):
        page.heading("How it plays")
        shown = (tag("div", tag("strong", n["title"]), " ", tag("p", n["text"])) for n in notes)
        page.add(tag("div.lw-notes", shown))
    _add_cards(site, page, world)
    add_lineage(site, page, world)
    add_balance(site, page, record, subjects)


def _add_opening(site: Site, page: Page, world: Record, subjects: list[Subject]) -> None:
    if files := pictures(site, world):
        page.add(tag("div.lw-banner", (picture(page, file) for file in files)))
    if story := world.get("display", {}).get("story"):
        page.introduce(story)
    signature = world.get("signature")
    threat = site.link_to(page, "card", world["threat"]) if world.get("threat") else None
    decks = joined(site.link_to(page, "deck", deck) for deck in world["starterDecks"])
    verb = signature and [tag("strong", signature["verb"]), ". ", signature.get("summary")]
    page.add(facts([("Signature", verb), ("Threat", threat), ("Starter deck", decks)]))
    for subject in subjects:
        deck = f" with the deck {dict(subject.setup)['deck']}" * (len(subjects) > 1)
        claim = f"It can be won{deck}."
        page.add(verdict(each, claim) for each in site.evidence.verdicts(subject, None))


def _add_palette(page: Page, world: Record) -> None:
    theme, intrusions = world.get("theme", {}), hues(world)
    colours = [
        (f"Act {number}" if len(intrusions) > 1 else "Intrusion", colour)
        for number, colour in enumerate(intrusions, 1)
    ]
    colours += [
        (in_words(n), c) for n, c in theme.get("realityPalette", {}).items() if is_colour(c)
    ]
    if not colours:
        return
    page.heading("Palette")
    swatches = (
        tag("div", tag("i", style=f"background:{colour}"), name, " ", tag("small", colour))
        for name, colour in colours
    )
    page.add(tag("section.lw-palette", swatches, data_search_exclude="1"))
    if theme.get("frameStyle"):
        page.note("The frame: ", theme["frameStyle"])


def _add_cards(site: Site, page: Page, world: World) -> None:
    record = world.record
    dealt: set[Record] = set()
    for number, act in enumerate(world.acts, 1):
        cards = counted(site, act["cards"])
        dealt.update(card for card, _ in cards)
        page.heading(f"Act {number}: {act['name']}" if act.get("name") else f"Act {number}")
        page.note(plural(sum(copies for _, copies in cards), "hazard"))
        page.add(spread(site, page, cards, record))
    starters = {
        card
        for name in record["starterDecks"]
        for card, _ in counted(site, site.bundle.record("deck", name)["cards"])
    }
    later = [card for card in world.cards if card not in dealt and card not in starters]
    for side, title in (("world", "Hazards that come later"), ("player", "Cards to be gained")):
        if cards := [(card, 1) for card in later if card["kind"] == side]:
            page.heading(title)
            page.add(spread(site, page, cards, record))
    subject = Subject("world", world.id, (("deck", record["starterDecks"][0]),))
    table = site.evidence.catalogue.table(subject)
    assert isinstance(table, CardTable)
    if passive := passive_text(table.engine.world):
        page.add(callout("info", "All through this world", tag("p", passive)))


def fill_notice(site: Site, page: Page, notice: Record) -> None:
    page.add(_notice(notice))


def _notice(notice: Record) -> Html:
    links = [
        tag("a", link["label"], href=link["url"], rel="noreferrer")
        if link["url"].startswith("https://")
        else html(link["label"], ": ", link["url"])
        for link in notice["links"]
    ]
    body = paragraphs(notice["body"]), bullets(links), paragraphs(notice.get("footer", ""))
    return callout("notice", notice["title"], body)
