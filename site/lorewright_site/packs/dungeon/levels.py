"""A level's page, and lists of levels."""

from collections.abc import Iterable

from lorewright.packs.dungeon.playing.briefing import CONDITIONS, pick_in_words, written
from lorewright.packs.dungeon.playing.table import LEVELS
from lorewright.playing.catalogue import Subject
from lorewright.playing.proving import Settled
from lorewright.records import Record
from lorewright.wording import plural
from lorewright_engine.dungeon import DungeonGame, World
from lorewright_engine.dungeon.model import Piece, in_notation
from lorewright_engine.face import Json
from lorewright_site.markup import Child, Html, html, prose, tag
from lorewright_site.packs.dungeon import boards
from lorewright_site.packs.dungeon.recording import Replay
from lorewright_site.page import Page
from lorewright_site.parts.tables import add_table
from lorewright_site.parts.widgets import (
    badge,
    bullets,
    button,
    callout,
    facts,
    pills,
    spoiler,
    verdict,
    verdict_badge,
)
from lorewright_site.site import Site

_ROOMS = {
    "A": "Entrance",
    "Z": "Zorg",
    "D": "Damage",
    "E": "Element",
    "P": "Portal",
    "O": "Gold",
    "T": "Toll",
}
_CLAIMS = {"solvable": "It can be won.", "unsolvable": "It cannot be won."}


def add_list(site: Site, page: Page, levels: Iterable[Record]) -> None:
    def row(level: Record) -> list[Child]:
        compiled, settled = site.compiled(level), _verdicts(site, level)
        contract = compiled.get("contract")
        said = html(verdict_badge(settled[0].verdict), " ", settled[0].claim) if settled else None
        return [
            site.link(page, level),
            contract and site.link_to(page, "contract", contract),
            compiled.get("difficulty"),
            ", ".join(map(written, compiled["worlds"][0]["heroes"])),
            said or badge("unavailable"),
        ]

    page.introduce("Place every room, so that every hero dies before one reaches Zorg.")
    add_table(
        site, page, ["Level", "Contract", "Difficulty", "Heroes", "Verdict"], map(row, levels)
    )


def fill_contract(site: Site, page: Page, contract: Record) -> None:
    page.add(facts([("Cost", contract.get("cost"))]))
    users = (each.record for each in site.backlinks.get(contract, ()))
    add_list(site, page, (each for each in users if each.kind == "level"))


def fill(site: Site, page: Page, level: Record) -> None:
    compiled, settled = site.compiled(level), _verdicts(site, level)
    contract = compiled.get("contract")
    about = [
        ("Contract", contract and site.link_to(page, "contract", contract)),
        ("Difficulty", compiled.get("difficulty")),
        ("Unlocked by", compiled.get("unlock")),
    ]
    page.add(facts(about))
    if reason := LEVELS.unavailable(site.bundle, compiled["id"]):
        page.add(callout("warn", "This level cannot be played", tag("p", prose(reason))))
    page.add(verdict(each, _claim(each)) for each in settled)
    game = None if reason else DungeonGame(site.bundle, compiled["id"])
    _add_pieces(page, compiled, game)
    if game and (witness := settled[0].witness):
        _add_solution(page, Replay(game, witness["actions"]), len(compiled["worlds"]) > 1)


def _verdicts(site: Site, level: Record) -> list[Settled]:
    if LEVELS.unavailable(site.bundle, str(level.id)):
        return []
    return site.evidence.verdicts(Subject("level", str(level.id), ()), site.compiled(level))


def _claim(settled: Settled) -> str:
    return _CLAIMS.get(settled.claim) or f"It can be won{settled.claim.removeprefix('solvable')}."


def _add_pieces(page: Page, compiled: Json, game: DungeonGame | None) -> None:
    level = game.start()[0].level if game else None
    page.heading("Pieces")
    if compiled["picks"]:
        page.say("The player first picks:")
        page.add(bullets(f"{pick['name']}: {pick_in_words(pick)}" for pick in compiled["picks"]))
    for index, world in enumerate(compiled["worlds"]):
        if index:
            page.heading(f"The mirror world {world['name']}", 3)
            page.note("It is played on the same layout, room for room.")
        if level:
            rooms, heroes, spells = _drawn(level.worlds[index])
        else:
            # Until the picks are made, there is only what was written.
            lists = (world[name] for name in ("rooms", "heroes", "spells"))
            rooms, heroes, spells = (pills(map(written, each)) if each else None for each in lists)
        rows = {"Rooms": rooms, "Heroes": heroes, "Spells": spells}
        pairs = ((tag("dt", name), tag("dd", row)) for name, row in rows.items() if row)
        page.add(tag("dl.lw-related", pairs))
    goals = [
        html(tag("strong", noun), " ", tag("code", each["text"]))
        for name, noun in CONDITIONS.items()
        for each in compiled[name]
    ]
    if goals:
        page.heading("Conditions")
        page.add(bullets(goals))


def _drawn(world: World) -> tuple[Html | None, Html | None, Html | None]:
    run = boards.at_rest(world)
    rooms = (
        tag(
            "div",
            boards.lone_room(run, slot),
            tag("strong", _ROOMS.get(room.type, "Room")),
            " ",
            tag("small", str(room)),
        )
        for slot, room in enumerate(world.rooms)
    )
    heroes = (_hero(number, hero) for number, hero in enumerate(world.heroes))
    spells = pills(map(str, world.spells)) if world.spells else None
    return tag("section.lw-rooms", rooms, data_search_exclude="1"), pills(heroes), spells


def _hero(number: int, hero: Piece) -> Html:
    others = (f"{name} {in_notation(each)}" for name, each in hero.values.items() if name != "hp")
    about = ", ".join([f"{in_notation(hero['hp'])} HP", *others])
    return html(tag("span.lw-pawn", number), " ", tag("strong", hero.type), " ", about)


def _add_solution(page: Page, replay: Replay, has_mirrors: bool) -> None:
    slider = tag(
        "input", type="range", min=0, max=len(replay.frames) - 1, value=0, aria_label="Step"
    )
    buttons = button("Back", "back"), button("Next", "next"), button("Play", "play")
    player = tag(
        "section.lw-player.lw-replay",
        tag("div.lw-board", tag("noscript", "Stepping through it needs JavaScript.")),
        tag("div.lw-toolbar", buttons, slider, tag("output")),
        tag("div.lw-commentary", tag("div.lw-said", aria_live="polite"), tag("ul.lw-standing")),
        aria_label="The solution",
        data_has_mirrors=has_mirrors,
    )
    capped = f" It is capped, and leaves out {plural(replay.skipped, 'action')}."
    note = "The engine played this, and the page steps through what it recorded."
    about = tag("p.lw-note", boards.legend(replay.marks), note, capped * bool(replay.skipped))
    page.heading("Solution")
    page.add(spoiler("Spoiler: show the solution", player, about))
    page.player("level.js", replay.as_json())
