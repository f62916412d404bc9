"""What makes a diagnostic the same one after lines have moved and files have been reformatted."""

import hashlib
import json
from dataclasses import astuple, dataclass, field, replace

from lorewright.diagnostics import Diagnostic, Location
from lorewright.faults import Place
from lorewright.values import Step, Value, as_id

# The fields by which an item of a list is known, wherever in the list it stands.
NAMING_FIELDS = ("id", "name", "key", "title")
_LONGEST_VALUE = 60


@dataclass(frozen=True, order=True)
class Identity:
    rule: str
    # A record may move to another file, so only a diagnostic with no record has a file.
    record: str = ""
    file: str = ""
    # The records that share the blame. Which of them is reported depends on their order.
    between: tuple[str, ...] = ()
    at: str = ""
    value: str = ""
    message: str = ""
    # What was found, where one message serves for every breach of the rule.
    detail: str = ""
    # The message of a shared fault. It is for the reader alone, since it takes a side.
    note: str = field(default="", compare=False)

    @property
    def digest(self) -> str:
        """Without the detail, so that an alert stays the same one while its figures change."""
        text = json.dumps(astuple(replace(self, detail="", note="")))
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    @property
    def subject(self) -> str:
        return self.record or self.file or ", ".join(self.between)


def identity_of(diagnostic: Diagnostic) -> Identity:
    fault = diagnostic.fault
    if fault.mutual:
        sides = [(fault.place, diagnostic.location)]
        pairs = zip(fault.related, diagnostic.related, strict=False)
        sides += [(other.place, location) for other, (location, _) in pairs]
        between = tuple(sorted(_side(place, location) for place, location in sides))
        return Identity(diagnostic.rule, between=between, note=diagnostic.message)
    at, value = _follow(fault.place, diagnostic.location)
    return Identity(
        diagnostic.rule,
        record=diagnostic.record or "",
        file="" if diagnostic.record else diagnostic.location.file,
        at=at,
        value="" if f"`{value}`" in diagnostic.message else value,
        message=diagnostic.message,
        detail=fault.detail,
    )


def _side(place: Place, location: Location) -> str:
    owner = (place.record and place.record.label) or location.file
    value = _follow(place, location)[1]
    return f"{owner} ({value})" if value and not owner.endswith(f":{value}") else owner


def _follow(place: Place, location: Location) -> tuple[str, str]:
    """The path with no positions in it, and the scalar that is written there, if any."""
    if place.span or place.document >= len(place.source.documents):
        steps = [_step(step, None) for step in place.record_path]
        marked = (location.source_line or "")[location.column - 1 : location.end_column - 1]
        return "".join(steps).removeprefix("."), _short(marked) if place.record else ""
    value: Value = place.source.documents[place.document]
    steps = []
    for step in place.path:
        try:
            value = None if isinstance(value, str) else value[step]
        except (LookupError, TypeError):
            value = None
        steps.append(_step(step, value))
    if place.record and place.record.label:
        steps = steps[max(0, len(steps) - len(place.record_path)) :]
    is_scalar = not (place.on_key or isinstance(value, dict | list | None))
    written = place.words or (_scalar(value) if is_scalar else "")
    return "".join(steps).removeprefix("."), _short(written)


def _step(step: Step, value: Value) -> str:
    if isinstance(step, str):
        return f".{step}"
    names = [as_id(value.get(name)) for name in NAMING_FIELDS] if isinstance(value, dict) else []
    return f"[{_short(next(filter(None, names), ''))}]"


def _scalar(value: Value) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value)


def _short(text: str) -> str:
    text = " ".join(text.split())
    if len(text) <= _LONGEST_VALUE:
        return text
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
    return f"{text[: _LONGEST_VALUE - 11]}...{digest}"
