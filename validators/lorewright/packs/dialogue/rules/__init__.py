"""The pack's rules, in the order that the manual lists them."""

from lorewright.packs.dialogue.rules import cast, links

RULES = (
    links.dangling_node,
    links.unreachable_node,
    links.unknown_speaker,
    links.duplicate_line_id,
    links.unsupported_construct,
    cast.missing_portrait,
    cast.not_a_hero,
    cast.nothing_to_brew,
    cast.second_campaign,
)
