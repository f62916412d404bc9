"""The built site, in Chromium."""

import json
import re
from itertools import pairwise
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright_engine.dialogue import StoryGame
from lorewright_site.composing import Options
from lorewright_site.previewing import Preview
from lorewright_site.serving import serving

pytestmark = pytest.mark.xdist_group("site")
# A busy machine is slow to draw a diagram, or to index a site.
expect.set_options(timeout=60_000)

PACKS = ("dialogue",)
PHONE = {"width": 375, "height": 740}
RESULTS = ".md-search-result__link h1"


def search(page, words):
    page.locator(".md-search__input").fill(words)
    # The theme searches when a key comes up.
    page.keyboard.press("End")


def check_on_a_phone(page):
    """The page, as it now stands, must not be wider than the screen."""
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("s => document.activeElement.matches(s)", selector):
            return
    pytest.fail(f"the keyboard never comes to {selector}")


def test_search_leads_to_a_card_by_keyboard(page, own_site):
    page.goto(f"{own_site.address}?searching")
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    page.keyboard.press("/")
    page.keyboard.type("Machete")
    expect(page.locator(RESULTS).first).to_have_text("Machete")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".lw-card-rules")).to_have_text("deal 1 progress, +3 against Creature")


def test_a_dialogue_plays_as_the_engine_does(page, own_site, content):
    game = StoryGame(compiled(run_project(content.root)), "the-built-half")
    state, events = game.start()
    page.goto(f"{own_site.address}dialogue/the-built-half/")
    lit = page.locator(".lw-speaker[aria-current]")
    tab_to(page, ".lw-ways button")
    while not game.outcome(state):
        (line,) = (event for event in events if event["kind"] == "Line")
        expect(page.locator(".lw-speech")).to_contain_text(line["text"])
        expect(lit).to_have_text([line["name"]] if line["name"] else [])
        if line["name"]:
            expect(lit.locator("img")).to_have_attribute("src", re.compile(line["portrait"]))
        actions = list(game.legal_actions(state))
        expect(page.locator(".lw-ways button")).to_have_count(len(actions))
        if len(actions) > 1:
            page.locator(".lw-choice").last.click()
        else:
            page.keyboard.press("Enter")
        events = game.step(state, actions[-1])
    expect(page.locator(".lw-speech")).to_have_text("The dialogue has ended.")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.locator(".lw-speech")).to_contain_text(line["text"])

    page.get_by_label("Start as").select_option("With Doctor Osk in reserve")
    for _ in range(4):
        page.get_by_role("button", name="Continue").click()
    expect(lit).to_have_text("Doctor Osk")
    expect(page.locator(".lw-diagram .edgeLabels")).to_contain_text("Let it go, Pell.")
    check_on_a_phone(page)


def test_a_level_is_stepped_through_behind_its_spoiler(page, own_site):
    page.goto(f"{own_site.address}level/the-grand-company/")
    said, hero = page.locator(".lw-said"), page.locator(".lw-hero").first
    expect(page.locator(".lw-board")).to_be_hidden()
    tab_to(page, "summary")
    page.keyboard.press("Enter")
    expect(said).to_have_text("The dungeon is built.")
    expect(hero).to_be_hidden()
    tab_to(page, "[data-does=next]")
    page.keyboard.press("Enter")
    expect(said).to_have_text("Hero 0 appears in A:0.")
    room = page.locator(".lw-board g g", has_text="A:0").bounding_box()
    pawn = hero.locator("circle").bounding_box()
    for start, size in (("x", "width"), ("y", "height")):
        assert pawn[start] + pawn[size] / 2 == pytest.approx(room[start] + room[size] / 2, abs=3)
    page.keyboard.press("ArrowRight")
    expect(said).to_have_text("You cast Banality on hero 0.")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.locator("output")).to_contain_text("Step 1 of")
    page.get_by_role("slider").press("End")
    expect(said).to_contain_text("You win")
    expect(page.locator(".lw-hero.lw-dead")).to_have_count(3)
    check_on_a_phone(page)


def test_the_ledger_is_filtered_and_sorted(page, own_site):
    page.goto(f"{own_site.address}requirement/")
    rows, ids = page.locator("tbody tr"), page.locator("tbody td:first-child")
    unknown = ids.filter(has=page.locator("xpath=..//*[text()='Unknown']")).all_inner_texts()
    assert 0 < len(unknown) < rows.count()
    tab_to(page, "button[data-group=Unknown]")
    page.keyboard.press("Space")
    expect(ids).to_have_text(unknown)
    page.locator(".lw-chip", has_text="Live & Probed").click()
    expect(ids).to_have_count(0)
    page.locator(".lw-chip", has_text="All").click()
    page.locator(".lw-filter").fill("nfr-")
    page.locator("th button").first.dblclick()
    expect(ids).to_have_text([f"NFR-{n}" for n in range(10, 0, -1)])
    check_on_a_phone(page)


def test_the_traceability_graph_is_readable_past_120_requirements(page, own_site):
    page.goto(f"{own_site.address}ledger/traceability/")
    assert page.locator("[data-key^=r]").count() >= 120
    boxes = page.eval_on_selector_all(
        ".lw-trace rect", "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert min(box["height"] for box in boxes) >= 19
    boxes.sort(key=lambda box: (round(box["x"]), box["y"]))
    for upper, lower in pairwise(boxes):
        assert round(upper["x"]) != round(lower["x"]) or upper["bottom"] <= lower["y"]
    page.locator(".lw-trace a[href*='/fr-18/']").focus()
    lit = page.locator(".lw-lit title")
    expect(lit).to_contain_text(["FR-18", "CF-001"])
    expect(lit.filter(has_text="FR-19")).to_have_count(0)
    check_on_a_phone(page)


def test_odd_names_stay_text_in_cards_and_diagrams(page, odd_site, odd_names):
    page.goto(f"{odd_site.address}world/old-lighthouse/")
    expect(page.locator(".lw-diagram svg")).to_be_visible()
    for selector in (".lw-card-head a", ".lw-flavor", ".lw-diagram .nodeLabel", ".lw-bar a"):
        assert set(odd_names) <= set(page.locator(selector).all_text_contents()), selector
    check_on_a_phone(page)
    page.locator(".lw-diagram a", has_text="<script>").click()
    expect(page.locator(".md-content h1")).to_have_text("<script>")
    assert page.title().startswith("<script> - ")


def test_odd_names_stay_text_in_a_dialogue(page, odd_site, odd_names):
    page.goto(f"{odd_site.address}dialogue/odd/")
    expect(page.locator(".lw-choice")).to_have_text(odd_names)
    expect(page.locator(".lw-diagram .edgeLabels p")).to_have_text(odd_names)
    page.locator(".lw-choice").first.click()
    expect(page.locator(".lw-speech")).to_have_text(odd_names[4] + odd_names[0])
    check_on_a_phone(page)


def test_odd_names_stay_text_in_search_results(page, odd_site, odd_names):
    page.goto(f"{odd_site.address}?searching")
    for name in odd_names:
        # One has no word to look for, and is found by what its card does.
        search(page, "heal" if name == '"]' else name)
        exactly = re.compile(f"^{re.escape(name)}$")
        expect(page.locator(RESULTS).filter(has_text=exactly).first).to_be_attached()
        expect(page.locator(".md-search-result :is(img, script)")).to_have_count(0)


def test_an_authors_diagram_is_drawn_in_both_schemes(page, odd_site):
    page.goto(f"{odd_site.address}guide/odd/")
    good, broken = page.locator(".lw-diagram").all()
    expect(broken).to_contain_text("could not be drawn")
    message = good.locator("svg text", has_text="Five coins")
    expect(message).to_have_css("fill", "rgb(51, 51, 51)")
    tab_to(page, "label[title='Switch to dark mode']")
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 28, 37)")
    expect(message).to_have_css("fill", "rgb(211, 211, 211)")
    page.evaluate("localStorage.clear()")


def test_a_dark_phone_has_the_dive_and_a_menu_for_the_keyboard(page, own_site):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{own_site.address}dive/the-dive/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 28, 37)")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    check_on_a_phone(page)
    tab_to(page, "[aria-label=Menu]")
    page.keyboard.press("Enter")
    expect(page.locator(".md-nav--primary").get_by_text("Biomes")).to_be_in_viewport()


def test_serve_reloads_after_an_edit_and_shows_errors(page, units, tmp_path):
    units.write("units/ogre.yaml", "hp: 7\n")
    preview = Preview(units.root, Options(), tmp_path / "scratch")
    assert "no problems" in preview.refresh()
    assert preview.refresh() is None
    with serving(preview, 0) as address:
        page.goto(f"{address}unit/ogre/")
        expect(page.locator(".lw-fields dd")).to_have_text("7")
        units.write("units/ogre.yaml", "hp: [<b>\n")
        preview.refresh()
        expect(page.locator("pre")).to_contain_text("hp: [<b>")
        units.write("units/ogre.yaml", "hp: 91\n").write("units/imp.yaml", "hp: 1\n")
        preview.refresh()
        expect(page.locator(".lw-fields dd")).to_have_text("91")
        with urlopen(f"{address}search/search_index.json") as answer:
            titles = [entry["title"] for entry in json.load(answer)["docs"]]
        assert [titles.count(name) for name in ("ogre", "imp", "All records")] == [1, 1, 1]
        # The page polls the server, and so must leave before it stops.
        page.goto("about:blank")


def test_a_table_of_many_pages_is_sorted_as_a_whole(page, units, host, lorewright, monkeypatch):
    monkeypatch.setattr("lorewright_site.parts.tables.ROWS_A_PAGE", 5)
    for number in range(13):
        units.write(f"units/u{number:02}.yaml", f"hp: {10 * number - 25}\n")
    assert lorewright("site", "build", units.root, "--out", host.folder / "many").exit_code == 0
    page.goto(f"{host.address}/many/unit/")
    page.locator(".lw-pager a", has_text="3").click()
    values = page.locator("td.lw-number")
    expect(values).to_have_text(["75", "85", "95"])
    page.get_by_role("button", name="Hp").click()
    expect(values).to_have_text(["-25", "-15", "-5", "5", "15"])
    page.get_by_role("button", name="Show more").click()
    expect(values).to_have_count(10)
