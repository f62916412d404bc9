"""What `lorewright new` writes for the pack's kinds. The rest are made from their schemas."""

import re

from lorewright.api import Content, Draft, to_yaml_line

_DIALOGUE = """\
id: {id}
# When it opens. With no trigger, a recruit, a `jump` or the game must open it.
{trigger}

# A speaker has a hero `class`, or a `name` and a `portrait`: the stem of a file in `portraits`.
speakers:
  - {{id: stranger, name: Stranger, portrait: null}}

# Each step follows the last. After a choice, the script goes on below it.
script:
  - Somebody is waiting by the road.
  - stranger: Going far?
    choices:
      - label: Far enough.
        then:
          - stranger: Then mind how you go.
      - label: Walk on.
  - The road goes on.
"""
_RECRUIT = """\
# A hero who is met in a battle, and joins once the terms are met.
id: {id}
class: {hero}
stage: {stage}
# With none, they join when they are reached. PayGold and HealedBy are two others.
conditions: []
dialogue: {dialogue}
"""
_CLASS = """\
# A class of hero. Its portrait is the file in `portraits` that has its id.
id: {id}
# role: Healer
# hero: false  # if the player can never own one
"""
_PORTRAIT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96" fill="#888">\n'
    '  <circle cx="48" cy="36" r="18"/><path d="M14 96a34 34 0 0 1 68 0"/>\n'
    "</svg>\n"
)


def draft(content: Content, kind: str, name: str) -> Draft | None:
    written, stem = to_yaml_line(name), re.sub(r"[^\w-]+", "-", name)
    if kind == "dialogue":
        themes = [each.id for each in content.records("theme")]
        trigger = f"trigger: {{kind: ThemeStart, id: {to_yaml_line([*themes, 'first-theme'][0])}}}"
        text = _DIALOGUE.format(id=written, trigger=trigger if themes else f"# {trigger}")
        return Draft(text, f"dialogues/{stem}.yaml")
    if kind == "theme":
        stage = f"{{id: {to_yaml_line(f'{name}-1')}}}"
        return Draft(
            f"# Themes and their stages are played in order.\nid: {written}\nstages:\n  - {stage}\n"
        )
    if kind == "class":
        return Draft(_CLASS.format(id=written), beside=_portrait(content, name))
    if kind == "recruit":
        return _recruit(content, name, stem)
    return None


def _portrait(content: Content, name: str) -> dict[str, str]:
    """A placeholder, since any hero may come to speak as `$lead`."""
    is_there = name in content.asset_names("class", "portrait")
    return {} if is_there else {f"portraits/{name}.svg": _PORTRAIT}


def _recruit(content: Content, name: str, stem: str) -> Draft:
    """They get a class of their own, since the player may own any other by then."""
    dialogue = f"{name}-joins"
    script = "script:\n  - They nod, and fall in behind you.\n"
    beside = {f"dialogues/{stem}-joins.yaml": f"id: {to_yaml_line(dialogue)}\n{script}"}
    beside |= _portrait(content, name)
    if content.defines("class") and not content.may_exist("class", name):
        beside[f"classes/{stem}.yaml"] = _CLASS.format(id=to_yaml_line(name))
    stages = [each.id for each in content.records("stage")]
    text = _RECRUIT.format(
        id=to_yaml_line(name),
        hero=to_yaml_line(name),
        stage=to_yaml_line([*stages, "first-stage"][0]),
        dialogue=to_yaml_line(dialogue),
    )
    return Draft(text, beside=beside)
