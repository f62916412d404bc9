"""What `lorewright new` writes for the pack's kinds. None of it claims anything."""

from datetime import date

from lorewright.api import Content, Draft, to_yaml_line

_TEXTS = {
    "requirement": """\
id: {id}
text: Say in one sentence what must be true of the game.
status: Planned  # A higher status is a claim, and needs evidence.
""",
    "finding": """\
id: {id}
title: Say in a few words what went wrong
text: Say what was seen, and what was expected.
status: Open
recurrence: 1  # From the second time, a test must name it.
requirements: []
""",
    "decision": """\
id: {id}
title: Say in a few words what was decided
text: Say why, and what it costs.
date: {today}
requirements: []  # the ids of those that it bears on
""",
    "probe": """\
# A check that somebody made of a real build.
id: {id}
date: {today}
target: Say which build, and on what.
result: failed  # Write `passed` once it has.
requirements: [{requirement}]
""",
}
_GUIDE = """\
# {title}

<!-- `[[kind:id]]` links to a record. A dead link fails `lorewright validate`. -->
Write the guide here.
"""


def draft(content: Content, kind: str, name: str) -> Draft | None:
    if kind == "guide":
        title = name.rpartition("/")[2].replace("-", " ").capitalize()
        return Draft(_GUIDE.format(title=title), f"knowledge/{name}.md")
    if kind not in _TEXTS:
        return None
    # A failed probe would contradict a claim, so it names a requirement that makes none.
    requirements = sorted(content.records("requirement"), key=lambda r: r["status"] != "Planned")
    requirement = requirements[0].id if requirements else ""
    return Draft(
        _TEXTS[kind].format(id=to_yaml_line(name), today=date.today(), requirement=requirement)
    )
