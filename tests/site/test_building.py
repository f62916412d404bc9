"""The command, and the pages of small projects."""

import json
import re
import shutil
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown import markdown

from lorewright.baseline import BASELINE_FILE
from lorewright.pipeline.run import run_project
from lorewright.project.files import SITE_MARKER
from lorewright.project.installed import load_pack
from lorewright_site.addresses import slugs
from lorewright_site.composing import Options, compose
from lorewright_site.evidence import Memory
from lorewright_site.markup import showable, tag
from lorewright_site.previewing import Preview


def pages(folder, **options):
    """The Markdown and the recordings, without running MkDocs."""
    run = run_project(folder.root)
    assert run.report.passes(False), run.report.diagnostics
    files, _ = compose(run, Options(games=2, **options), Memory())
    wanted = (name for name in files if name.endswith((".md", ".yml", "recording.js")))
    return {name.removeprefix("docs/"): unescape(files[name].decode()) for name in wanted}


def recording(made, path):
    return json.loads(made[f"{path}/recording.js"].partition(" = ")[2].rstrip(";\n"))


def from_template(folder, pack):
    shutil.copytree(load_pack(pack).template, folder.root, dirs_exist_ok=True)
    folder.write_all(load_pack(pack).template_extras or {})
    return folder.write("lorewright.yaml", f"version: 1\npacks: [{pack}]\n")


def story(folder, script, **fields):
    folder.write("lorewright.yaml", "version: 1\npacks: [dialogue]\n")
    return folder.write("dialogues/d.json", json.dumps({"id": "d", "script": script, **fields}))


def test_errors_leave_the_old_site_and_a_rebuild_drops_old_pages(units, lorewright):
    units.write("units/ogre.yaml", "hp: 7\n")
    assert lorewright("site", "build", units.root).exit_code == 0
    before = units.snapshot("build")
    assert {"site/unit/ogre/index.html", "site-source/mkdocs.yml"} <= before.keys()
    result = lorewright("site", "build", units.write("units/imp.yaml", "hp: [\n").root)
    assert (result.exit_code, units.snapshot("build")) == (1, before)
    assert "yaml-syntax" in result.output
    (units.root / "units/ogre.yaml").replace(units.root / "units/imp.yaml")
    assert lorewright("site", "build", units.root).exit_code == 0
    assert [path.name for path in units.root.glob("build/site/unit/*/")] == ["imp"]

    result = lorewright("site", "build", units.write("build/site/CNAME", "mine").root)
    assert (result.exit_code, units.read("build/site/CNAME")) == (2, "mine")
    assert "CNAME" in result.output


def test_a_folder_of_someone_elses_is_not_replaced(units, lorewright):
    before = units.write("units/ogre.yaml", "hp: 7\n").snapshot()
    result = lorewright("site", "build", units.root, "--out", units.root / "units")
    assert (result.exit_code, units.snapshot()) == (2, before)
    assert "not a site that lorewright made" in result.output


@pytest.mark.parametrize("verb", ["build", "serve"])
def test_without_the_extra_it_says_what_to_install(units, lorewright, monkeypatch, verb):
    monkeypatch.setattr(
        "lorewright_site.command.find_spec", lambda name: name != "material" or None
    )
    result = lorewright("site", verb, units.root)
    assert result.exit_code == 2
    assert re.search("needs mkdocs-material, .*`site` extra.*pip install", result.output)


def test_content_that_the_engine_refuses_is_a_message(folder, lorewright):
    from_template(folder, "cards").append("lorewright.yaml", 'severity: {known-keyword: "off"}\n')
    folder.edit("worlds/old-lighthouse/cards.yaml", "[Creature]", "[Creature, Winged]")
    result = lorewright("site", "build", folder.root)
    assert result.exit_code == 2
    assert "the engine cannot load the content: the bundle has no keyword 'Winged'" in result.output


def test_any_kind_gets_what_it_uses_and_what_uses_it(units):
    units.append("lorewright.yaml", "    refs: {$.summons: unit}\n")
    made = pages(units.write("units/witch.yaml", "summons: imp\n").write("units/imp.yaml", "hp: 1"))
    assert re.search(r">Uses</h2>\n\n.*unit/imp/", made["unit/witch/index.md"])
    assert re.search(r">Used by</h2>\n\n.*unit/witch/.*summons", made["unit/imp/index.md"])


def test_no_menu_or_page_grows_with_the_records(units):
    def build(count):
        records = "".join(f"- {{id: u{n}, likes: u0}}\n" for n in range(count))
        return pages(units.write("units/all.yaml", records))

    units.append("lorewright.yaml", "    id: id\n    refs: {$.likes: unit}\n")
    few, many = build(250), build(600)
    assert few["mkdocs.yml"] == many["mkdocs.yml"]
    assert max(map(len, many.values())) < 1.05 * max(map(len, few.values()))


@pytest.mark.parametrize("pack", ["cards", "dialogue", "dungeon", "dive", "ledger"])
def test_a_pack_template_gives_the_same_site_each_time(folder, pack):
    made = pages(from_template(folder, pack))
    assert made["index.md"].count('class="lw-tile"') >= 2
    assert made == pages(folder)


def test_a_pack_with_no_records_has_no_tab(units):
    units.append("lorewright.yaml", "packs: [cards, dialogue, dungeon, ledger]\n")
    made = pages(units.write("units/imp.yaml", "hp: 1\n"))
    assert made["index.md"].count('class="lw-tile"') == 1


def test_a_capped_dialogue_says_so_and_still_has_every_line(folder):
    dig = {"label": "Dig.", "effects": [{"kind": "GrantGold", "amount": 1}], "next": "top"}
    top = {"id": "top", "text": "A hole.", "choices": [dig, {"label": "Leave."}]}
    made = pages(story(folder, [top, "You leave."]))
    assert "The recording is capped" in made["dialogue/d/index.md"]
    assert "It lacks" not in made["dialogue/d/index.md"]
    assert any("ways" not in state for state in recording(made, "dialogue/d")["states"])


def test_flags_that_are_no_longer_read_do_not_multiply_states(folder):
    def scene(flag):
        yes = {"label": "Yes.", "effects": [{"kind": "SetFlag", "id": flag}]}
        yield {"text": f"{flag}?", "choices": [yes, {"label": "No."}]}
        yield {"text": f"{flag}!", "conditions": [{"kind": "FlagSet", "id": flag}]}

    made = pages(story(folder, [step for n in range(12) for step in scene(f"f{n}")]))
    assert len(recording(made, "dialogue/d")["states"]) == 2 * 12 + 1
    assert "capped" not in made["dialogue/d/index.md"]


def test_lines_behind_conditions_get_a_start_of_their_own(folder):
    def if_rich(amount, *then):
        needs = [{"kind": "GoldAtLeast", "amount": amount}]
        return {"branches": [{"conditions": needs, "then": list(then)}, {"then": ["Less."]}]}

    made = pages(story(folder, [if_rich(5, "Five.", if_rich(50, "Fifty."))]))
    labels = [start["label"] for start in recording(made, "dialogue/d")["starts"]]
    assert labels == ["A new game", "With 5 gold", "With 50 gold"]


def test_a_capped_solution_says_so_and_keeps_its_end(folder, monkeypatch):
    from_template(folder, "dungeon")
    assert "capped" not in pages(folder)["level/first-steps/index.md"]
    monkeypatch.setattr("lorewright_site.packs.dungeon.recording.MOST_FRAMES", 3)
    made = pages(folder)
    assert "It is capped, and leaves out" in made["level/first-steps/index.md"]
    frames = recording(made, "level/first-steps")["frames"]
    assert (len(frames), frames[-1]["said"][-1]) == (4, "You win: Zorg is safe.")


def test_a_level_that_cannot_be_won_has_its_verdict_and_no_solution(folder):
    level = "id: lost\nrooms: A, Z\nheroes: Warrior(5)\n"
    page = pages(from_template(folder, "dungeon").write("levels/lost.yaml", level))
    assert ">refuted<" in page["level/lost/index.md"]
    assert "Spoiler" not in page["level/lost/index.md"]


@pytest.mark.parametrize(("inside", "status"), [("", "Simulated"), ("<failure/>", "Unknown")])
def test_the_ledger_shows_only_what_the_results_carry(folder, inside, status):
    case = f'<testsuite><testcase name="test_lamp_1">{inside}</testcase></testsuite>'
    from_template(folder, "ledger").write("results.xml", case)
    made = pages(folder, results=(folder.root / "results.xml",))
    assert re.search("lw-badge[^>]*>(.*?)<", made["requirement/lamp-1/index.md"])[1] == status
    assert "checked against the results" in made["requirement/index.md"]
    assert "without the results" in pages(folder)["requirement/index.md"]


def test_an_svg_is_published_only_as_an_image_within_another(units):
    units.append("lorewright.yaml", '    refs: {$.art: {asset: "art/{}"}}\n')
    units.write("units/imp.yaml", "art: [a.svg, b.html]\n").write("art/b.html", "<script>")
    units.write("art/a.svg", '<svg viewBox="0 0 4 2"><script>alert(1)</script></svg>')
    files, _ = compose(run_project(units.root), Options(), Memory())
    (published,) = (data for name, data in files.items() if "/media/" in name)
    assert re.fullmatch(rb'<svg [^<>]*viewBox="0 0 4 2"[^<>]*><image [^<>]*/></svg>\n', published)


@pytest.mark.parametrize("source", ["yarn/example-projects", "twee/baloney-detectives"])
def test_imported_stories_are_recorded_whole(samples, folder, lorewright, source):
    lorewright("import", source.partition("/")[0], samples / source, "--into", folder.root)
    made = pages(folder)
    dialogues = [text for text in made.values() if "lw-dialogue" in text]
    assert dialogues
    assert not any("It lacks" in text or "is capped" in text for text in dialogues)


@given(st.text("<>&;#*_`[]()!\\{}|\"' \n\x02a1-"))
def test_text_comes_through_markdown_as_it_was(text):
    page = markdown(tag("p", text), extensions=["extra"])
    assert unescape(re.fullmatch("<p>([^<>]*)</p>", page)[1]) == showable(text)


@given(st.sets(st.text("aA-./ é", max_size=4) | st.sampled_from(["index", "CON", "nul"])))
def test_no_two_ids_share_a_folder(names):
    folders = set(slugs(names).values())
    assert len(folders) == len(names)
    assert all(re.fullmatch("(?!(index|con|nul)$)[a-z0-9-]+", each) for each in folders)


def with_guides(units, text):
    units.write("units/imp.yaml", "hp: 1")
    units.append("lorewright.yaml", "packs: [ledger]\n").write("README.md", "# Game\n")
    return units.write("knowledge/b c.md", "# B\n## Two ways\n").write("knowledge/a.md", text)


def test_a_guide_links_to_a_heading_of_another_and_has_alerts(units):
    text = "[x](b%20c.md#two-ways) [y](</knowledge/b c.md>)\n\n> [!TIP]\n> Run.\n"
    page = pages(with_guides(units, text))["guide/a/index.md"]
    assert re.findall(r'href="\.\./\.\./guide/b-c/(.*?)"', page) == [
        "index.html#two-ways",
        "index.html",
    ]
    assert "<blockquote><p><strong>Tip</strong></p><p>Run.</p></blockquote>" in page


def test_what_a_guide_names_in_vain_is_a_warning(units, lorewright):
    fine = "[a](../README.md) [b](#top) [c](<b c.md#b>) [d](tel:1) [e](../../x.md) [f](..)"
    with_guides(units, f"# Top\n{fine}\n![p](../../no.png)\n[r](b%20c.md#one)\n")
    result = lorewright("site", "build", units.root, "--strict")
    assert result.exit_code == 1
    assert result.output.splitlines()[1:] == [
        "warning: knowledge/a.md:3:6: the project has no picture `../../no.png`",
        "warning: knowledge/a.md:4:5: there is no heading `b c.md#one`",
        "No site was built.",
    ]


def test_guides_without_their_pack_get_a_note(units):
    run = run_project(units.write("knowledge/a.md", "# A\n").root)
    (remark,) = compose(run, Options(), Memory())[1]
    assert not remark.is_warning
    assert "`knowledge/a.md` among the guides, add `ledger` to `packs`" in remark.words


def test_a_built_site_is_not_content(units):
    units.write("units/imp.yaml", "hp: 1").write("public/search/search_index.json", "{}")
    units.edit("lorewright.yaml", "units/*", '"**/*.{yaml,json}"')
    assert run_project(units.root).report.records == 2
    assert run_project(units.write(f"public/{SITE_MARKER}", "{}").root).report.records == 1


def test_serve_sees_a_new_baseline(units, tmp_path):
    preview = Preview(units.write("units/imp.yaml", "hp: [").root, Options(), tmp_path / "scratch")
    assert "yaml-syntax" in preview.refresh()
    units.write(BASELINE_FILE, "version: 2\n")
    assert "newer lorewright" in preview.refresh()
