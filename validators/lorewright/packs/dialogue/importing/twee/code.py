"""Finds what code may touch, by its words alone. Where it errs, it finds too much."""

import re
from collections.abc import Container
from dataclasses import replace

from lorewright.packs.dialogue.importing.twee.syntax import Leads, Reach

VARIABLE = r"(?<![\w$])(?:\$[^\W\d]\w*+|_[^\W\d_]\w*+)"

_VARIABLE = re.compile(VARIABLE)
_WRITTEN = re.compile(
    rf"({VARIABLE})\s*+(?:to\b|=(?![=>])|[-+*/%|&?^]{{1,2}}=|\+\+|--)"
    rf"|(?:\b(?:into|2?bind|delete|unset)\s++|\+\+|--|<<\w++\s++\\?[\"'])({VARIABLE})"
)
_BY_SCRIPT = re.compile(r"\bvariables\b|\b[sg]etVar\b|\(\s*+(?:move|unpack):")
# A variable whose name is put together from pieces.
_PIECED = re.compile(
    r"(?:<<set\s++\$|\(set:\s*+\$|setVar\(\s*+[\"'`]\$|variables(?:\(\))?\[\s*+[\"'`])"
    r"(\w*+)(?:[\"']\s*+\+|\$\{)"
)
_LINK = re.compile(r"\[\[([^\[\]\n]*+)\]")
_SEPARATOR = re.compile(r"->|<-|\|")
_MARKUP_WAY = re.compile(
    r"(?:<<(?:goto|include|display|link|button)\b|data-passage\s*+="
    r"|\((?:[a-z-]{0,20}go-?to|redirect|display):)(?=([^>)\n]{0,200}))",
    re.IGNORECASE,
)
_COMPUTED = re.compile(rf"{VARIABLE}|[\"']\s*+\+|\$\{{")
_SCRIPT_WAY = re.compile(
    r"\b(?:Engine\.(?:play|display)|[sS]tate\.display|Story\.(?:get|lookup\w*+|filter|find)"
    r"|story\.(?:show|render|passage)|goToPassage|renderToSelector|engine\.story\.passageNamed"
    r"|(?<![\w.])go|setPageElement)\s*+\(\s*+"
    r"(?P<literal>(?:\\?[\"'][^\"'\n]*+[\"']\s*+,\s*+)?\\?(?:\"[^\"\n]*+\"|'[^'\n]*+')\s*+[,)])?"
)
_SCRIPT_BACK = re.compile(
    r"\b(?:Engine\.(?:backward|restart|go|goTo|goBack)|UI\.restart|history\.back)\b"
    r"|<<(?:back|return)\b|\((?:link-?)?undo:"
)


def named_in(code: str, names: Container[str]) -> tuple[str, ...]:
    """The passages that it quotes or links to.

    Quotes may nest, and stray ones abound, so whatever lies between two is tried.
    """
    pieces = [piece for mark in "\"'`" for piece in code.split(mark)[1:-1]]
    pieces += re.findall(r"(?<=\")(?:\\.|[^\"\\\n])++|(?<=')(?:\\.|[^'\\\n])++", code[:10_000])
    pieces += (part for link in _LINK.findall(code) for part in _SEPARATOR.split(link))
    tidy = (re.sub(r"\\(.?)", r"\1", piece).strip() for piece in pieces)
    return tuple(dict.fromkeys(piece for piece in tidy if piece in names))


def of_expression(code: str, names: Container[str]) -> Reach:
    """A string in it is no more than a string, unless it holds markup that leads somewhere."""
    writes = {first or second for first, second in _WRITTEN.findall(code)}
    if _BY_SCRIPT.search(code):
        writes |= _words(code)
    links = _LINK.findall(code)
    tails = _MARKUP_WAY.findall(code)
    calls = [found["literal"] for found in _SCRIPT_WAY.finditer(code)]
    leads: Leads = "back" if _SCRIPT_BACK.search(code) else None
    is_pieced = re.search(r"\[\[[^\[\]\n]*?[\"']\s*+\+", code)
    if is_pieced or not all(calls) or any(map(_COMPUTED.search, links + tails)):
        leads = "anywhere"
    named = named_in(code, names) if links or tails or calls else ()
    return Reach(
        frozenset(_VARIABLE.findall(code)),
        frozenset(writes),
        tuple(f"${stem}" for stem in _PIECED.findall(code)),
        named,
        leads,
        named if tails or calls else (),
    )


def of_script(code: str, names: Container[str]) -> Reach:
    """Also for the arguments of a macro that may do anything with them."""
    reach, named = of_expression(code, names), named_in(code, names)
    return replace(reach, writes=reach.reads | _words(code), links=named, runs=named)


def _words(code: str) -> frozenset[str]:
    return frozenset(f"${word}" for word in set(re.findall(r"\w+", code)))
