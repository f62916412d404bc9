"""Rules about tunables."""

from collections.abc import Iterator

from lorewright.api import Content, Example, Fault, near, quote, rule
from lorewright_engine.dive.tuning import ENGINE_READS, domain_of

TUNING = "content/dive/tuning.yaml"
_OWN = "content/dive/tuning/camera.yaml"
_SHAKE = (
    "camera.shake:\n  {type: boolean, value: true, mode: live, blurb: Shake., readByHost: true}\n"
)


def missing_tunables(content: Content) -> dict[str, str | None]:
    """Those that the engine reads, each with an unread one that may be its misspelling."""
    unread = [
        str(each.id)
        for each in content.shelves["tunable"].by_id.values()
        if each.id not in ENGINE_READS and not (each.sound and each["readByHost"])
    ]
    return {
        name: next(iter(near(name, unread)), None)
        for name in ENGINE_READS
        if not content.may_exist("tunable", name)
    }


@rule("bad-tunable", "error", Example(TUNING, "value: 25\n  min: 30", "value: 180\n  min: 30"))
def bad_tunable(content: Content) -> Iterator[Fault]:
    """A tunable whose value is not of its type or in its range, or that the engine cannot take.

    The range is what a tuning panel, `--set` and `--sweep` allow. So for a tunable that the engine
    reads, all of it must make sense there: a share lies from 0 to 1, and a count is whole.
    """
    for tunable in content.records("tunable"):
        name, own = quote(tunable.id), domain_of(tunable.value)
        needed = ENGINE_READS.get(str(tunable.id), own)
        reading = f"the engine reads {name} as {needed}"
        if own.type != needed.type and (own.type, needed.type) != ("integer", "number"):
            yield Fault(tunable.at("type"), reading, f"write `{needed.type}`", fatal=True)
        elif own.min < needed.min or own.max > needed.max:
            bound = "min" if own.min < needed.min else "max"
            yield Fault(tunable.at(bound), reading, "narrow its range", fatal=True)
        elif not own.holds(tunable["value"]):
            message = f"{name} must be {own}, not {quote(tunable['value'])}"
            hint = "change the value" + ", or its type or range" * (own.type != "boolean")
            yield Fault(tunable.at("value"), message, hint, fatal=True)


@rule(
    "unread-tunable", "error", Example(_OWN, "Shake.}", "Shake., readByHost: true}", {_OWN: _SHAKE})
)
def unread_tunable(content: Content) -> Iterator[Fault]:
    """A tunable that the engine does not read, and that is not declared as read by the host.

    A designer would turn it, and nothing would happen.
    """
    misspelt = set(missing_tunables(content).values())
    for tunable in content.records("tunable"):
        if not (tunable.id in ENGINE_READS or tunable["readByHost"] or tunable.id in misspelt):
            hint = "add `readByHost: true` if the game reads it, or else remove it"
            yield Fault(tunable.at(), f"nothing reads the tunable {quote(tunable.id)}", hint)
