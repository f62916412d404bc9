"""The sorts of Harlowe's macros, by their names in lower case and without `-` or `_`."""

import re

CONDITIONS = frozenset({"if", "unless", "elseif", "else"})
LINKS = frozenset({"link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun"})
STYLES = re.compile(
    r"text(?:colou?r|style|size|indent|rotate[xyz]?)|colou?r|size|font|css|bg|background|align"
    r"|(?:t8n|transition)(?:arrive|depart|time|delay|skip)?|b[4o]r(?:der)?(?:colou?r|size)?"
    r"|cornerradius|(?:float)?box|button|opacity|(?:hover|char|line|link)style|collapse|hook"
)
# These style what is on the page, with no hook of their own.
ENCHANTMENTS = frozenset({"enchant", "change", "animate", "scroll"})
VALUES = re.compile(
    r"print|verbatimprint|either|nth|cond|random|str|string|text|(?:upper|lower)(?:case|first)"
    r"|plural|joined|round|floor|ceil|count|current(?:date|time)|weekday|monthday"
)
WAYS_BACK = re.compile(r"(?:icon|click|mouseover|mouseout)?(?:undo|redo|restart)|reload|loadgame")
POINTER_JUMPS = frozenset({"clickgoto", "mouseovergoto", "mouseoutgoto"})

# These take a hook, and decide when it runs.
_DELAYS = re.compile(
    r"(?:click|mouseover|mouseout)(?:replace|append|prepend|rerun)?|replace|append|prepend"
    r"|live|event|after|more|for|loop|hidden|linkrevealgoto"
)
_COMMANDS = re.compile(
    r"set|put|goto|redirect|display|link(?:goto|undo|storylet|show)|savegame|show|hide|rerun|stop"
    r"|storylet|urgency|exclusivity|metadata|(?:goto|open)url"
)


def is_changer(name: str) -> bool:
    return name in CONDITIONS or name in LINKS or _matches(name, STYLES, _DELAYS)


def is_command(name: str) -> bool:
    """It takes no hook, and does no more with a variable than its arguments say."""
    is_listed = name in ENCHANTMENTS or name in POINTER_JUMPS
    return is_listed or _matches(name, _COMMANDS, VALUES, WAYS_BACK)


def _matches(name: str, *patterns: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(name) for pattern in patterns)
