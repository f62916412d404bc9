"""The pack's rules."""

from lorewright.packs.dive.rules import cards, parts, tuning

RULES = (
    parts.incomplete_dive,
    tuning.bad_tunable,
    tuning.unread_tunable,
    cards.unread_stat,
    cards.contested_stat,
    cards.empty_category,
    cards.missing_heal,
    parts.no_way_to_bank,
)
