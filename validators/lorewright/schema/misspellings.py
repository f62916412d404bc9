"""JSON Schema passes over a keyword that it does not know, so a slip turns a check off."""

from collections.abc import Iterable, Iterator

from lorewright.faults import Fault
from lorewright.schema.subschema import ASSERTIONS, HOLDING, Subschema
from lorewright.suggest import did_you_mean, near
from lorewright.wording import quote

_CHECKING = {*ASSERTIONS, *HOLDING, "$ref", "required", "dependentRequired"}
_CHECKING |= {"pattern", "uniqueItems", "minContains", "maxContains"}
_KNOWN = {
    *_CHECKING,
    *("id", "title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"),
    *("contentEncoding", "contentMediaType", "contentSchema"),
}
# The shortest are near too many words, such as `note`.
_MEANT = sorted(_CHECKING - {"if", "then", "else", "not"})


def misspelt_keywords(subschemas: Iterable[Subschema]) -> Iterator[Fault]:
    for subschema in subschemas:
        for word in subschema.raw if isinstance(subschema.raw, dict) else ():
            if word in _KNOWN or word.startswith(("x-", "$")):
                continue
            meant = [each for each in near(word, _MEANT) if abs(len(each) - len(word)) <= 2]
            if meant and subschema.raw.keys().isdisjoint(meant):
                place = subschema.written[word].key.place
                message = f"JSON Schema has no keyword {quote(word)}, so this checks nothing"
                yield Fault(place, message, did_you_mean(meant), rule="misspelt-keyword")
