"""What keeps a ledger honest. The checks are imported only when there is something to check."""

from collections.abc import Iterator
from inspect import cleandoc

from lorewright.api import Content, Example, Fault, Rule, rule
from lorewright.packs.ledger.starter import STARTER_TESTS

_REQUIREMENTS = "content/ledger/requirements.yaml"
_GUIDE = "content/knowledge/lamp.md"
_TEST = "def test_an_hour_burns_one_measure"


def _faults(name: str, content: Content) -> Iterator[Fault]:
    if content.defines("requirement") or content.defines("finding"):
        from lorewright.packs.ledger.book import ledger_of
        from lorewright.packs.ledger.checks import CHECKS

        yield from CHECKS[name](ledger_of(content))


@rule("unproven-claim", "error", Example(_REQUIREMENTS, "status: Simulated", "status: Planned"))
def unproven_claim(content: Content) -> Iterator[Fault]:
    """A status that its evidence does not carry.

    Simulated needs a test that names the id, by a mark or in its own name. A comment is no
    evidence, nor is a test that is skipped. `lorewright ledger --results` also checks that such a
    test passed, and that none failed. Probed needs a probe of that very day which passed, with no
    failure since. Live & Probed needs one of production, with a monitor, and is undone by a latest
    probe that failed. Even where this rule is off, such a claim is shown and built as Unknown.
    """
    return _faults("unproven-claim", content)


@rule(
    "unknown-requirement",
    "error",
    Example(
        STARTER_TESTS,
        f'@pytest.mark.requirement("LAMP-1", "LAMP-12")\n{_TEST}',
        f'@pytest.mark.requirement("LAMP-1")\n{_TEST}',
    ),
)
def unknown_requirement(content: Content) -> Iterator[Fault]:
    """A test that names an id which the ledger does not have.

    The id is mistyped, or its requirement was removed, so the test is evidence for nothing. In the
    name of a test, only what starts like one of the ledger's ids is taken for an id.
    """
    return _faults("unknown-requirement", content)


@rule(
    "reworded-requirement",
    "warning",
    Example(
        _REQUIREMENTS, "text: A lit lamp burns two measures", "text: A lit lamp burns one measure"
    ),
)
def reworded_requirement(content: Content) -> Iterator[Fault]:
    """A requirement whose title, text or gap has changed since its evidence was accepted.

    Its tests and probes were for the earlier words. Read them against the new ones, then run
    `lorewright ledger --accept`, which keeps a hash of each wording in `ledger/accepted.json`.
    """
    return _faults("reworded-requirement", content)


@rule(
    "unguarded-finding",
    "error",
    Example("content/ledger/findings.yaml", "recurrence: 2", "recurrence: 1"),
)
def unguarded_finding(content: Content) -> Iterator[Fault]:
    """A finding that has happened again, with no test or check against it.

    A promise to take care did not stop the second time, and will not stop the third. Write a test
    that names the finding's id, or list in `checks` a rule that would report it. The rule must
    exist, and not be off.
    """
    return _faults("unguarded-finding", content)


@rule(
    "ambiguous-link",
    "error",
    Example(
        _GUIDE,
        "[[lamp]]",
        "[[guide:lamp]]",
        {
            _GUIDE: "# The lamp\n\nThis page is [[guide:lamp]].\n",
            "content/ledger/decisions.yaml": "id: lamp\ntitle: One lamp\ntext: Two are too many.\n",
        },
    ),
)
def ambiguous_link(content: Content) -> Iterator[Fault]:
    """A link in a guide that names no kind, where records of several kinds have its id.

    The site would have to guess which page is meant. Write the kind, as in `[[card:Door]]`.
    """
    if content.defines("guide"):
        from lorewright.packs.ledger.checks import ambiguous_links

        yield from ambiguous_links(content)


stale_probe = Rule(
    "stale-probe",
    "warning",
    cleandoc("""A claim that rests on an old probe.

    A build or a server changes, so a check of it ages. `staleAfterDays` in `ledger/settings.yaml`
    sets the limit. Only `lorewright ledger` reports this: `validate` never reads the clock, so the
    same files give it the same answer on any day."""),
    Example("content/ledger/settings.yaml", "staleAfterDays: 1", "staleAfterDays: 90"),
    stops_play=False,
    command="ledger",
)

RULES = (
    unproven_claim,
    unknown_requirement,
    reworded_requirement,
    unguarded_finding,
    stale_probe,
    ambiguous_link,
)
