"""The pack's rules."""

from dataclasses import replace

from lorewright.packs.dive.rules import cards, effects, parts, tuning

# The engine cannot play content that has one of these faults.
_FATAL = (parts.incomplete_dive, tuning.bad_tunable, cards.contested_stat)
RULES = (
    *(replace(each, adjustable=False) for each in _FATAL),
    tuning.unread_tunable,
    cards.unread_stat,
    effects.idle_effect,
    effects.ruinous_card,
    cards.empty_category,
    cards.missing_heal,
    parts.no_way_to_bank,
)
