"""Definitions, references and symbols."""

from lsprotocol import types

from lorewright.faults import Place
from lorewright.lsp.asking import Question
from lorewright.lsp.projects import OpenProject
from lorewright.lsp.subjects import subject_at
from lorewright.records import Record
from lorewright.relations import Relations
from lorewright.report.terminal import printable

# Each costs a look into its file, and the editor asks again at the next letter.
_MOST_SYMBOLS = 500


def definition(question: Question) -> list[types.Location] | None:
    subject = subject_at(question)
    place = subject.definition if subject else None
    return [question.project.location(place)] if place else None


def references(question: Question, with_definition: bool) -> list[types.Location] | None:
    subject = subject_at(question)
    if subject is None:
        return None
    own = [each for each in subject.uses if not each.record.writer(each.path)[0].is_external]
    places: list[Place] = sorted((each.place for each in own), key=lambda place: place.source.name)
    places = [subject.definition, *places] if with_definition and subject.definition else places
    # Heirs and aliases give one place many times.
    found = map(question.project.location, places)
    return list({(each.uri, str(each.range)): each for each in found}.values())


def symbols(projects: list[OpenProject], query: str) -> list[types.SymbolInformation]:
    """The records whose `kind:id` has the query's letters in order. The best matches come first."""
    wanted = query.strip().casefold()
    ranked: list[tuple[int, Record, OpenProject]] = []
    for project in projects:
        for record in project.run.content.once(Relations).records if project.run else ():
            if record.id and (rank := _rank(wanted, record)) is not None:
                ranked.append((rank, record, project))
    ranked.sort(key=lambda each: each[0])
    return [
        types.SymbolInformation(
            project.location(record.at()),
            printable(str(record.id)),
            types.SymbolKind.Object,
            container_name=record.kind,
        )
        for _, record, project in ranked[:_MOST_SYMBOLS]
    ]


def _rank(wanted: str, record: Record) -> int | None:
    name, label = str(record.id).casefold(), str(record.label).casefold()
    letters = iter(label if ":" in wanted else name)
    tests = [wanted in (name, label), name.startswith(wanted), wanted in name, wanted in label]
    tests.append(all(letter in letters for letter in wanted))
    return tests.index(True) if any(tests) else None
