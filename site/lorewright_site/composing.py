"""From a project that passes to the files of the site's source."""

import re
from dataclasses import dataclass
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import Run
from lorewright.playing.catalogue import Catalogue
from lorewright.playing.progress import progress
from lorewright.playing.workers import Workers
from lorewright.project.files import Entry as TreeEntry
from lorewright.project.loading import Project
from lorewright.wording import listing, plural
from lorewright_engine import BundleError
from lorewright_site import records
from lorewright_site.evidence import Evidence, Memory
from lorewright_site.markup import Html
from lorewright_site.packs import pages_of
from lorewright_site.page import Page
from lorewright_site.parts.widgets import tile, tiles
from lorewright_site.settings import DOCS, Files, Menu, frame
from lorewright_site.site import MOST_IN_A_MENU, Entry, PackPages, Remark, Section, Site


@dataclass(frozen=True)
class Options:
    title: str | None = None
    games: int = 200
    jobs: int = 1
    # JUnit XML, for the ledger.
    results: tuple[Path, ...] = ()


def compose(run: Run, options: Options, memory: Memory) -> tuple[Files, list[Remark]]:
    project = run.content.project
    packs = pages_of(pack.name for pack in project.packs)
    title = options.title or _title_of(project)
    with Workers(Catalogue(compiled(run)), options.jobs) as workers:
        evidence = Evidence(workers, memory, options.games, options.results)
        site = Site(run.content, evidence, memory, packs)
        try:
            _add_kinds(site, packs)
            sections = [section for pack in packs for section in pack.sections(site)]
        except BundleError as error:
            hint = "a rule that would say where is waived, in the baseline, lowered or off"
            raise RefusalError(f"the engine cannot load the content: {error}; {hint}") from None
    memory.forget_the_rest()
    sections += _all_records(site, sections)
    _add_home(site, title, sections)
    remarks = [*dict.fromkeys(site.remarks), *_unread_guides(project)]
    return _as_files(site, title, sections), remarks


def _unread_guides(project: Project) -> list[Remark]:
    if any(pack.name == "ledger" for pack in project.packs):
        return []
    globs = ("knowledge/**/*.md", "*/knowledge/**/*.md")
    files = sorted(name for glob in globs for name in project.tree.glob(glob))
    words = f"to publish {listing(files)} among the guides, add `ledger` to `packs`"
    return [Remark(words, is_warning=False)] if files else []


def _as_files(site: Site, title: str, sections: list[Section]) -> Files:
    menu: Menu = [("Home", site.pages[""].source)]
    for section in sections:
        entries = section.entries[:MOST_IN_A_MENU]
        menu.append((section.title, [(e.title, site.pages[e.path].source) for e in entries]))
        for entry in entries:
            site.pages[entry.path].has_menu = len(entries) > 1
    files = dict(site.media.files)
    for page in site.pages.values():
        files[page.source] = page.markdown()
        files |= {f"{page.path}/{name}": data for name, data in page.files.items()}
    return frame(title, menu, {f"{DOCS}/{name}": data for name, data in files.items()})


def _title_of(project: Project) -> str:
    """The README's first heading, or else the folder's name."""
    if project.tree.entry("README.md") is TreeEntry.FILE:
        with (project.root / "README.md").open(encoding="utf-8-sig", errors="replace") as readme:
            if heading := re.match(r"\s*# +([^\[\]<>`*\n]{1,60})\n", readme.read(200) + "\n"):
                return heading[1].strip()
    return project.root.name or "lorewright"


def _add_kinds(site: Site, packs: list[PackPages]) -> None:
    listings = {kind: fill for pack in packs for kind, fill in pack.listings.items()}
    fillers = {kind: fill for pack in packs for kind, fill in pack.records.items()}
    with progress("writing pages", sum(map(len, site.kinds.values()))) as advance:
        for kind, listed in site.kinds.items():
            title, folder = site.listing(kind)
            for record in listed:
                page = site.new_page(site.path(record), site.name(record))
                page.trail((folder, title))
                fillers.get(kind, records.fields)(site, page, record)
                if not any(kind in pack.self_linking for pack in packs):
                    records.neighbours(site, page, record)
                records.origin(page, record)
                advance(1)
            page = site.new_page(folder, title)
            if kind in listings:
                listings[kind](site, page)
            else:
                records.listing(site, page, kind)


def _all_records(site: Site, sections: list[Section]) -> list[Section]:
    if not site.kinds:
        return []
    page = site.new_page("records", "All records")
    listings = {site.listing(kind): len(listed) for kind, listed in site.kinds.items()}
    page.add(_kind_tiles(site, page))
    in_a_menu = {entry.path for section in sections for entry in section.entries}
    others = sorted(entry for entry in listings if entry.path not in in_a_menu)
    summary = f"{plural(sum(listings.values()), 'record')} of {plural(len(listings), 'kind')}."
    return [Section("Records", summary, [Entry(page.title, page.path), *others])]


def _kind_tiles(site: Site, page: Page) -> Html:
    counts = sorted((*site.listing(kind), len(listed)) for kind, listed in site.kinds.items())
    return tiles(tile(page, path, name, plural(n, "record")) for name, path, n in counts)


def _add_home(site: Site, title: str, sections: list[Section]) -> None:
    page = site.new_page("", title)
    if not sections:
        page.say("This project has no records yet.")
    elif len(sections) == 1:
        page.introduce(sections[0].summary)
        page.add(_kind_tiles(site, page))
    else:
        has_games = any(pack.playables for pack in site.content.project.packs)
        page.introduce(
            "How it plays, and what is really proven. These pages are built from the checked"
            " content and from the engine's own runs."
            if has_games
            else "These pages are built from the checked content."
        )
        # Tiles with pictures are taller, and so have rows of their own.
        for has_pictures in (True, False):
            alike = [each for each in sections if bool(each.pictures) == has_pictures]
            shown = [tile(page, s.entries[0].path, s.title, s.summary, s.pictures) for s in alike]
            page.add(tiles(shown) if shown else None)
