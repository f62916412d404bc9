"""A dialogue's page, and the list of dialogues."""

from functools import partial

from lorewright.packs.dialogue.phrases import in_words
from lorewright.playing.proving import PROVED
from lorewright.playing.touring import Seen
from lorewright.records import Record
from lorewright.wording import plural
from lorewright_engine.dialogue.story import NPC, PARTY, trigger_of
from lorewright_engine.face import Json
from lorewright_site.markup import Child, Html, html, joined, prose, showable, tag
from lorewright_site.packs.dialogue.graph import add_graph, passages
from lorewright_site.packs.dialogue.recording import Recording, record, spoken_parts
from lorewright_site.packs.dialogue.script import add_script
from lorewright_site.packs.dialogue.staging import staging_of
from lorewright_site.page import Page
from lorewright_site.parts.tables import add_table
from lorewright_site.parts.widgets import button, facts, verdict, verdict_badge
from lorewright_site.site import Site


def listing(site: Site, page: Page) -> None:
    def row(dialogue: Record) -> list[Child]:
        compiled, seen = site.compiled(dialogue), staging_of(site).sights[str(dialogue.id)]
        lines = sum(each.sight.noun == "line" for each in seen)
        counts = lines, len(seen) - 1 - lines
        when = occasion(site, page, compiled)
        return [site.link(page, dialogue), when, *counts, verdict_badge(seen[0].verdict)]

    page.introduce("Each can be played by clicking, and read whole.")
    columns = ["Dialogue", "Opens", "Lines", "Choices", "Reachable"]
    add_table(site, page, columns, map(row, site.kinds["dialogue"]))


def fill(site: Site, page: Page, dialogue: Record) -> None:
    compiled = site.compiled(dialogue)
    needs = joined((prose(in_words(each)) for each in compiled["conditions"]), " and ")
    page.add(facts([("Opens", occasion(site, page, compiled)), ("Only if", needs)]))
    _add_player(site, page, compiled)
    page.add(_verdict(staging_of(site).sights[compiled["id"]]))
    parts = passages(compiled)
    add_graph(site, page, parts)
    add_script(site, page, compiled, parts)


def occasion(site: Site, page: Page, dialogue: Json) -> Html:
    trigger = dialogue.get("trigger", {})
    name = trigger.get("id", "")
    since = html(", from ", site.link_to(page, "theme", name), " on") if name else None
    match trigger_of(dialogue):
        case "ThemeStart":
            return html("at the start of ", site.link_to(page, "theme", name))
        case "StageCleared":
            return html("after ", site.link_to(page, "stage", name))
        case "GearWorn":
            return html(f"when gear is worn to {trigger['percent']}%", since)
        case "CanBrew":
            return html("when a bottle can be brewed", since)
        case "Talk" if name == PARTY:
            return html("in camp, with any hero")
        case "Talk":
            kind = "npc" if name.startswith(NPC) else "class"
            return html("in camp, with ", site.link_to(page, kind, name.removeprefix(NPC)))
        case "Jump":
            return html("from another dialogue")
    is_the_games = dialogue["id"] in staging_of(site).story.opened_by_game
    return html("when the game asks" if is_the_games else "in battle, with a recruit")


def _verdict(seen: list[Seen]) -> Html:
    main, *parts = seen
    proved = sum(each.verdict == PROVED for each in parts)
    shown = f"Proved to be shown: {proved:,} of its {len(parts):,} lines and choices."
    return verdict(main, "A player can come to it.", shown)


def _add_player(site: Site, page: Page, dialogue: Json) -> None:
    staging, name = staging_of(site), dialogue["id"]
    work = partial(record, staging.story, staging.relevance, name)
    recording = site.memory.recall(("dialogue", name, staging.story.content_hash), work)
    options = [tag("option", start["label"]) for start in recording.starts]
    starts = tag("label", "Start as ", tag("select", options)) if len(options) > 1 else None
    page.add(
        tag(
            "section.lw-player.lw-dialogue",
            tag("div.lw-cast"),
            tag("div.lw-speech", tag("noscript", "Playing needs JavaScript."), aria_live="polite"),
            tag("div.lw-ways"),
            tag("div.lw-toolbar", button("Back", "back"), button("Restart", "restart"), starts),
            aria_label="Play the dialogue",
            data_search_exclude="1",
        )
    )
    page.player("dialogue.js", _for_the_browser(site, page, name, recording))
    unshown = sum(part["lineId"] not in recording.shown for part in spoken_parts(dialogue))
    page.note(
        "The engine played it by itself, and this page steps through what it recorded.",
        f" The recording is capped at {plural(len(recording.states), 'state')}, so some ways"
        " through it stop early." * recording.is_capped,
        f" It lacks {unshown:,} of the lines and choices, which the script has." * bool(unshown),
    )


def _for_the_browser(site: Site, page: Page, name: str, recording: Recording) -> Json:
    cast: dict[tuple[str, str | None], int] = {}
    told: list[Json] = []
    own_lines = {part["lineId"] for part in spoken_parts(staging_of(site).story.dialogues[name])}
    # Those who speak only after a jump come on when they do.
    on_stage: set[int | None] = set()
    for said in recording.told:
        if "aside" in said:
            told.append({"aside": showable(said["aside"])})
        else:
            who = (said["name"], said["portrait"]) if said["name"] else None
            speaker = cast.setdefault(who, len(cast)) if who else None
            on_stage.update([speaker] * (said["lineId"] in own_lines))
            told.append({"speaker": speaker, "text": showable(said["text"])})
    files = (site.art("portrait", portrait) for _, portrait in cast)
    # Where the recording stops in another dialogue, the reader can go on from that one's page.
    stops = {state["dialogue"] for state in recording.states if "ways" not in state} - {name}
    others = filter(None, (site.content.get("dialogue", each) for each in sorted(stops)))
    return {
        "cast": [
            {"name": showable(who), "portrait": file and page.file_url(file)}
            for (who, _), file in zip(cast, files, strict=True)
        ],
        "onStage": sorted(each for each in on_stage if each is not None),
        "told": told,
        "starts": recording.starts,
        "states": recording.states,
        "pages": [[other.id, site.name(other), page.url(site.path(other))] for other in others],
    }
