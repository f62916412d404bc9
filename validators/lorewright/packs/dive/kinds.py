"""The pack's kinds, and where their files are."""

from collections.abc import Callable, Iterator

from lorewright.api import Fault, PackKind, Record, Related, ValuePath, quote, value_at, walk

_DATA = "{yaml,yml,json}"


def _check_order(record: Record, path: ValuePath = ()) -> Iterator[Fault]:
    bounds = value_at(record.value, path)
    if bounds["min"] > bounds["max"]:
        message = f"`min` is {bounds['min']}, which is more than `max`, {bounds['max']}"
        related = [Related(record.at(*path, "max"), "`max` is here")]
        yield Fault(record.at(*path, "min"), message, "lower `min`, or raise `max`", related)


def _check_tunable(tunable: Record) -> Iterator[Fault]:
    given = [name for name in ("min", "max") if name in tunable.value]
    if tunable["type"] == "boolean":
        if given:
            yield Fault(tunable.key_at(given[0]), "a boolean has no range", "remove it")
    elif len(given) < 2:
        lacking = " and ".join(quote(name) for name in ("min", "max") if name not in given)
        yield Fault(tunable.at(), f"{quote(tunable.id)} has no range", f"add {lacking}")
    else:
        yield from _check_order(tunable)


def _check_stat(stat: Record) -> Iterator[Fault]:
    least = {"maxHealth": 1, "pocketSlots": 0}.get(stat.get("readByEngineAs"))
    base = stat["base"]
    if least is not None and base < least:
        message = f"as {quote(stat['readByEngineAs'])}, `base` must be at least {least}"
        yield Fault(stat.at("base"), message)
    elif (least is not None or stat["whole"]) and base != int(base):
        yield Fault(stat.at("base"), f"`base` must be a whole number here, not {base}")


def _check_pad(pad: Record) -> Iterator[Fault]:
    if pad.id == "portal":
        yield Fault(pad.at(), "`portal` is the id of every floor's way down", "rename this pad")
    elif pad["reserve"] and "closesAt" in pad.value:
        message = "a reserve pad never shuts during a dive, so it has no `closesAt`"
        yield Fault(pad.key_at("closesAt"), message, "remove this, or `reserve`")
    elif not pad["reserve"] and "closesAt" not in pad.value:
        message = f"{quote(pad.id)} does not say when it shuts"
        yield Fault(pad.at(), message, "add `closesAt`, or `reserve: true` if it never does")


def _check_model(model: Record) -> Iterator[Fault]:
    for field in ("floors", "walks", "rivalDamage"):
        for path, value in walk(model[field], (field,)):
            if isinstance(value, dict) and isinstance(value.get("min"), int | float):
                yield from _check_order(model, path)


def _by_key(
    name: str,
    stem: str,
    schema: str,
    check_shape: Callable[[Record], Iterator[Fault]] | None = None,
) -> PackKind:
    settings = {
        "files": [f"dive/{stem}.{_DATA}", f"dive/{stem}/**/*.{_DATA}"],
        "records": "$.*",
        "schema": f"{schema}.schema.json",
        "fileSchema": "map-file.schema.json",
    }
    return PackKind(name, settings, check_shape)


KINDS = (
    _by_key("tunable", "tuning", "tunable", _check_tunable),
    _by_key("stat", "stats", "stat", _check_stat),
    _by_key("upgradeCategory", "categories", "upgrade-category"),
    _by_key("upgrade", "cards", "upgrade"),
    _by_key("pad", "pads", "pad", _check_pad),
    _by_key("biome", "biomes", "biome"),
    PackKind(
        "dive",
        {
            "files": [f"dive/model.{_DATA}", f"dive/models/**/*.{_DATA}"],
            "id": "id",
            "schema": "dive.schema.json",
        },
        _check_model,
    ),
)
