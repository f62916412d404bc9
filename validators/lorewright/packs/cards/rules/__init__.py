"""The pack's rules, in the order in which the manual lists them."""

from lorewright.packs.cards.rules import (
    acts,
    balance,
    chains,
    hooks,
    identity,
    keywords,
    looks,
    structure,
)

RULES = (
    hooks.five_hooks,
    hooks.inert_effect,
    hooks.dead_hook,
    chains.endless_chain,
    acts.endless_act,
    structure.three_acts,
    structure.one_walker,
    structure.door_only_win,
    structure.threat_declared,
    structure.card_side,
    structure.unreachable_card,
    identity.world_id,
    identity.shared_untouched,
    identity.exclusive_verb,
    identity.distinct_rewards,
    keywords.known_keyword,
    keywords.dead_keyword,
    keywords.concealed_needs_light,
    balance.idle_preference,
    looks.assets,
    looks.theme_complete,
    looks.palette_distinct,
    looks.help_budget,
    looks.help_covers,
)
