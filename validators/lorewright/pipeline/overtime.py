"""What a run reports when a schema, a selector or a pattern has run out of time."""

from lorewright.content import Content
from lorewright.faults import Fault, Related
from lorewright.pacing import TooSlowError
from lorewright.values import Value, ValuePath, walk


def fault_in_content(content: Content, error: TooSlowError) -> Fault:
    """At the value that was being checked, if a record holds it. No record is sound after this."""
    (fault,) = error.faults
    records = [record for shelf in content.shelves.values() for record in shelf.records]
    for record in records:
        record.sound = False
    # Equal numbers and short texts may be one object, so only a map or a list can be sought.
    holders = [record for record in records if record.value is error.value] or records
    for record in holders if isinstance(error.value, dict | list) else ():
        if (path := _path_to(error.value, record.value)) is not None:
            path += _path_to(error.part, error.value) or ()
            fault.related = [Related(fault.place, "it is declared here")]
            fault.place = record.at(*path) if path else record.whole()
            break
    fault.hint = f"{fault.hint}; the run stopped here, so other faults may be left"
    return fault


def _path_to(part: Value, whole: Value) -> ValuePath | None:
    return next((path for path, value in walk(whole) if value is part), None)
