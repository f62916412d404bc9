"""The pack's rules, in the order that the manual lists them."""

from lorewright.packs.dialogue.rules import (
    cast,
    flags,
    links,
    reach,
    recruits,
    rewards,
    stranding,
    writing,
)

RULES = (
    links.dangling_node,
    links.unreachable_node,
    links.unknown_speaker,
    writing.misread_line,
    links.duplicate_line_id,
    writing.unstable_line_id,
    cast.missing_portrait,
    cast.not_a_hero,
    cast.nothing_to_brew,
    cast.second_campaign,
    flags.contradictory_conditions,
    flags.unset_flag,
    flags.unread_flag,
    stranding.soft_lock,
    stranding.endless_loop,
    stranding.unattended_loop,
    reach.unreachable_choice,
    reach.unreachable_branch,
    reach.unreachable_dialogue,
    reach.circular_dialogues,
    rewards.farmable_loop,
    rewards.farmable_talk,
    rewards.unchecked_payment,
    rewards.missable_npc,
    recruits.unmeetable_recruit,
    writing.story_syntax,
    links.unsupported_construct,
    # Last, since it reports what the others could not settle.
    stranding.undecided,
)
