"""What a run reports when a schema, a selector or a pattern has run out of time."""

from lorewright.content import Content
from lorewright.faults import Fault, Related
from lorewright.pacing import TooSlowError
from lorewright.values import walk


def fault_in_content(content: Content, error: TooSlowError) -> Fault:
    """At the value that was being checked, if a record holds it. No record is sound after this."""
    (fault,) = error.faults
    records = [record for shelf in content.shelves.values() for record in shelf.records]
    for record in records:
        record.sound = False
    places = [record.whole() for record in records if record.value is error.value]
    # Equal numbers and short texts may be one object, so only a map or a list can be sought.
    if not places and isinstance(error.value, dict | list):
        found = ((each, *pair) for each in records for pair in walk(each.value))
        places = next(([r.at(*path)] for r, path, value in found if value is error.value), [])
    if places:
        fault.related, fault.place = [Related(fault.place, "it is declared here")], places[0]
    fault.hint = f"{fault.hint}; the run stopped here, so other faults may be left"
    return fault
