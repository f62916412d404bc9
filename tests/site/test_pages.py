"""The built pages, read as files."""

import json
import posixpath
import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from ruamel.yaml import YAML

from lorewright_site.manual import manual
from lorewright_site.output import write_site
from lorewright_site.site import MOST_IN_A_MENU
from support import REPOSITORY

pytestmark = pytest.mark.xdist_group("site")

PACKS = ("cards", "dive")


def article(site, path):
    page = (site.folder / path / "index.html").read_text(encoding="utf-8")
    return page[page.index('<article class="md-content__inner') : page.rindex("</article>")]


def words(markup):
    return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())


def dead_links(folder):
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    pages = {n: p.read_text(encoding="utf-8") for n, p in files.items() if n.endswith(".html")}
    for name, text in pages.items():
        found = set(re.findall(r'<(\w+)\b[^<>]*? (?:href|src)="([^"]*)"', text))
        for links in re.findall(r'data-links="([^"]*)"', text):
            found |= {("a", each) for each in json.loads(unescape(links)).values()}
        for element, written in found:
            address = urlsplit(unescape(written))
            if element == "a" and address.scheme == "https":
                continue
            path = posixpath.join(posixpath.dirname(name), unquote(address.path))
            target = posixpath.normpath(path) if address.path else name
            is_anchored = not address.fragment or f'id="{address.fragment}"' in pages.get(
                target, ""
            )
            if address.netloc or target not in files or not is_anchored:
                yield name, written


@pytest.mark.parametrize("name", ["own_site", "odd_site"])
def test_every_link_is_relative_and_leads_somewhere(name, request):
    assert list(dead_links(request.getfixturevalue(name).folder)) == []


def test_a_dead_or_outside_link_would_be_noticed(tmp_path):
    links = ["gone.html", "/index.html", "index.html#gone", "https://example.invalid/a.png"]
    page = "".join(f'<img alt="" src="{each}">' for each in [*links, "index.html"])
    (tmp_path / "index.html").write_text(page)
    assert {link for _, link in dead_links(tmp_path)} == set(links)


def test_the_manual_builds_with_its_reference(tmp_path):
    write_site(manual(REPOSITORY), tmp_path / "manual", tmp_path / "source")
    assert list(dead_links(tmp_path / "manual")) == []
    assert 'id="five-hooks"' in (tmp_path / "manual/rules.html").read_text(encoding="utf-8")


def test_the_source_is_plain_and_needs_no_plugin_but_search(own_site):
    config = (own_site.source / "mkdocs.yml").read_text(encoding="utf-8")
    assert "font: false" in config
    assert not re.search("hooks|!!python|http", config)
    assert [list(each) for each in YAML().load(config)["plugins"]] == [["search"]]
    assert config.count("index.md") < 2 * MOST_IN_A_MENU


def test_a_notice_comes_first_and_only_in_its_world(own_site):
    assert words(article(own_site, "world/questions")).startswith("Before you begin")
    assert "Before you begin" not in article(own_site, "world/overgrown-mall")


def test_a_world_shows_what_simulate_and_prove_say(own_site, content, lorewright):
    options = content.root, "--only", "overgrown-mall", "--format", "json", "--jobs", 1
    wins = json.loads(lorewright("simulate", *options, "--games", 6).stdout)["wins"]
    said = words(article(own_site, "world/overgrown-mall"))
    assert f"The heuristic bot {wins / 6:.0%} (" in said
    assert "proved It can be won." in said
    assert "At end of turn: put Something in the Atrium on top of the world pile" in said
    assert "Intrusion #35e0a0" in said


def test_the_reference_tables_are_generated(own_site):
    assert "Questions compound" in words(article(own_site, "reference/verbs"))
    assert "ThawCards" in article(own_site, "reference/effects")
    assert "Slow It can be outrun." in words(article(own_site, "keyword"))


def test_the_dives_curve_is_what_simulate_gives(own_site, content, lorewright):
    dials = "bankAtDepth=2", "bankBelowHealth=0", "biome=thornwood"
    options = [part for dial in dials for part in ("--set", dial)]
    options += ["--only", "dive:the-dive", "--games", 6, "--jobs", 1, "--format", "json"]
    result = json.loads(lorewright("simulate", content.root, *options).stdout)
    page = unescape(article(own_site, "dive/the-dive"))
    assert f"Thornwood, 3: {1 - result['wins'] / 6:.0%} and {result['meanBanked']:,.0f}" in page
    for phrase in ("Thick Hide", "dive.depthBonusPerFloor", "an assumption about the game"):
        assert phrase in words(page)


def test_a_requirement_has_all_that_bears_on_it(odd_site):
    said = words(article(odd_site, "requirement/lamp-1"))
    assert "test_an_hour_burns_one_measure tests/test_lamp.py:" in said
    assert "Findings CF-001: Oil went below zero Resolved Decisions ADR-1" in said
    assert "Guides that cite it The lamp From the front matter" in said


def test_a_guide_has_links_and_no_markup_of_its_own(odd_site):
    page = article(odd_site, "guide/odd")
    links = {
        words(text): unescape(to) for to, text in re.findall(r'<a href="(.*?)".*?>(.*?)</a>', page)
    }
    assert links["<script>"] == "../../card/script/index.html"
    assert links["a|b"] == "../../card/a-b/index.html"
    assert links["LAMP-3"] == "../../requirement/lamp-3/index.html"
    assert links["the lamp"] == "../../guide/lamp/index.html"
    assert links["below"] == "#two-ways"
    assert not links.keys() & {"run", "gone"}
    assert "<code>LAMP-2</code>" in page
    assert "[^1]: Footnoted." in words(page)
    assert "<script>alert(1)</script>" in words(page)
    assert not re.search("<script|hidden remark|title:|!!!", page)
    assert re.findall(r'<img [^>]*alt="(\w+)"', page) == ["near"]


def test_each_odd_card_has_a_page_of_its_own_in_any_file_system(odd_site, odd_names):
    folders = [path.parent.name for path in odd_site.folder.glob("card/*/index.html")]
    assert all(re.fullmatch("[a-z0-9-]+", name) for name in folders)
    titles = [re.search("<h1.*?</h1>", article(odd_site, f"card/{name}"))[0] for name in folders]
    assert set(odd_names) <= set(map(words, titles))
