"""A whole dialogue, to be read and searched."""

from lorewright.packs.dialogue.parts import ways_on
from lorewright_engine.face import Json
from lorewright_site.markup import Child, Html, html, prose, tag
from lorewright_site.packs.dialogue.graph import Exit, Passage, anchor, exits
from lorewright_site.packs.dialogue.staging import staging_of
from lorewright_site.page import Page
from lorewright_site.site import Site, in_words

_STAND_INS = {"$lead": "The leader", "$with": "The hero", "$recruit": "The recruit"}


def add_script(site: Site, page: Page, dialogue: Json, parts: dict[str, Passage]) -> None:
    story = staging_of(site).story
    names = {
        each["id"]: each.get("name")
        or _STAND_INS.get(each["class"])
        or story.class_name(each["class"])
        for each in dialogue["speakers"]
    }

    def line(node: Json) -> Child:
        speaker = names.get(node.get("speaker"), node.get("speaker"))
        if "text" not in node:
            return tag("p", _effects(node)) if node["effects"] else None
        who = html(tag("b", speaker), " ") if speaker else None
        return tag(
            "p" if speaker or not names else "p.lw-narration", who, node["text"], _effects(node)
        )

    def way_on(way: Exit, holder: Json | None) -> Html:
        if way.jump:
            target: Child = site.link_to(page, "dialogue", way.jump)
        elif way.next in parts:
            target = tag("a", parts[way.next].name, href=f"#{anchor(parts[way.next])}")
        else:
            target = "the end"
        label = html(tag("strong", way.label), " ") if way.label else None
        return tag("li", label, prose(way.when), holder and _effects(holder), " → ", target)

    page.heading("Script")
    for passage in parts.values():
        last = passage.nodes[-1]
        # Only a choice has effects of its own.
        holders = dict(enumerate(ways_on(last) if "choices" in last else ()))
        ways = (way_on(way, holders.get(index)) for index, way in enumerate(exits(last)))
        body = tag("div", map(line, passage.nodes), tag("ul", ways))
        page.add(tag("div.lw-passage", tag("div", passage.name), body, id=anchor(passage)))


def _effects(holder: Json) -> Html:
    def words(effect: Json) -> str:
        values = (value for name, value in effect.items() if name not in ("kind", "reason"))
        flat = (item for value in values for item in (value if type(value) is list else [value]))
        return " ".join([in_words(effect["kind"]).lower(), *map(str, flat)])

    return html(html(" ", tag("span.lw-aside", words(each))) for each in holder["effects"])
