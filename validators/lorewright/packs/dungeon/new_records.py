"""What `lorewright new` writes for a level. A contract is made from its schema."""

from lorewright.api import Content, Draft, to_yaml_line

_LEVEL = """\
id: {id}
title: {id}
{contract}
# What the player places: the way in, the goal, and two monsters with 2 and 1 HP.
rooms: A, Z, D(2), D(1)
# Who must die before reaching the goal.
heroes: Warrior(3)
constraints:
  - dist(A, Z) = 3
# `lorewright prove` replays this, and searches for one if it is left out.
solution:
  layout:
    - A D:1 D:0 Z
"""


def draft(content: Content, kind: str, name: str) -> Draft | None:
    if kind != "level":
        return None
    contracts = [f"contract: {to_yaml_line(each.id)}\n" for each in content.records("contract")]
    return Draft(_LEVEL.format(id=to_yaml_line(name), contract="".join(contracts[:1])))
