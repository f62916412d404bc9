"""What a reference may name, before and after."""

from collections.abc import Iterator

from lorewright.comparing.checks.easing import Easing, changed, weaker
from lorewright.comparing.fields import canonical, is_same
from lorewright.values import Value, as_list
from lorewright.wording import listing, quote

_SORT = "reference"
_LISTS = {
    "to": "it may now also name",
    "asset": "its file may now also be",
    "none": "it is no longer checked when it is",
}
_SWITCHES = ("optional", "whenDefined")
_WORDING = ("noun",)


def eased_target(before: Value, after: Value) -> Iterator[Easing]:
    old, new = _in_full(before), _in_full(after)
    for option in {**old, **new}:
        was, now = old.get(option), new.get(option)
        if option in _WORDING or is_same(was, now):
            continue
        if option in _LISTS:
            known = {canonical(each) for each in as_list(old.get(option, []))}
            items = as_list(new.get(option, []))
            if added := [each for each in items if canonical(each) not in known]:
                is_wider = option == "none" or len(items) - len(added) >= len(known) > 0
                if is_wider:
                    yield weaker(_SORT, f"{_LISTS[option]} {listing(added, 'or')}")
                else:
                    yield changed(_SORT, f"{quote(option)} is now {listing(items, 'or')}")
        elif option in _SWITCHES:
            if now:
                yield weaker(_SORT, f"it is now {quote(option)}, and so may name nothing")
        else:
            yield changed(_SORT, f"its {quote(option)} changed")


def _in_full(target: Value) -> dict[str, Value]:
    options = target if isinstance(target, dict) and "local" not in target else {"to": target}
    return {name: value for name, value in options.items() if name == "none" or value is not False}
