"""Makes mutants of one game's content, and tries each that passes."""

import json
import random
import traceback
from collections import Counter
from typing import NamedTuple

from lorewright.faults import ProjectError, RefusalError
from lorewright.incremental.session import Session
from lorewright.pipeline.emit import compiled, emit
from lorewright.playing.catalogue import Catalogue
from lorewright.reading.source import read_source
from lorewright.report.text import TextReport
from lorewright.values import copy_value
from lorewright_engine import BundleError, load_bundle
from promise.commands import run_commands
from promise.mutating import Mutant, Specimen
from promise.playing import Sitting
from promise.watchdog import Hang, allow, watching
from repositories import Repository

# Seconds of CPU, for one run of `validate`, one action, or one command.
PATIENCE = 30
_TABLES_PLAYED = 2
# Of the mutants that pass. The commands take as long as thirty others.
_COMMANDS_EVERY, _FIRST_WITH_COMMANDS = 30, 2
# The odds that the next mutant is of this one, if it passed and played.
_GOES_ON = 0.85


class Escape(NamedTuple):
    mutant: str
    changes: list[str]
    cause: str

    def __str__(self):
        return "\n".join([f"mutant {self.mutant}", *self.changes, self.cause])


class Hunt:
    def __init__(self, folder, pack, rules_off=(), may_refuse=False, patience=PATIENCE):
        """With `may_refuse`, a clear refusal is no escape, nor is a game that does not end."""
        self.project = Repository.made(folder / "project").copy_content([pack])
        if rules_off:
            off = json.dumps(dict.fromkeys(rules_off, "off"))
            self.project.append("lorewright.yaml", f"severity: {off}\n")
        self.project.commit()
        self.counts = Counter()
        self.escapes = []
        self._errors = set()
        self._pack = pack
        self._bundle = folder / "bundle"
        self._may_refuse = may_refuse
        self._patience = patience
        self._session = Session(self.project.root)
        run = self._session.run()
        assert run.report.passes()
        self._original = compiled(run)
        self._written = {
            name: read_source(self.project.root / name, name).documents[0] for name in run.sources
        }
        self._first = Specimen(self._written, run)

    def __str__(self):
        names = ("mutants", "passed", "played", "refused", "through the commands")
        figures = ", ".join(f"{self.counts[name]:,} {name}" for name in names)
        return f"{self._pack}: {figures}, {len(self.escapes):,} escapes"

    def run(self, seed, rounds):
        parent, history = self._first, []
        for number in range(rounds):
            chance = random.Random(f"{self._pack} {seed} {number}")
            mutant = Mutant(chance, parent, self._first.seen)
            while repr(mutant.files) == repr(parent.files):
                mutant = Mutant(chance, parent, self._first.seen)
            self._write(mutant.files)
            with_commands = self.counts["passed"] % _COMMANDS_EVERY == _FIRST_WITH_COMMANDS
            changes = history + mutant.changes
            run = self.trial(f"{number} of seed {seed}", changes, chance, with_commands)
            if run:
                goes_on = chance.random() < _GOES_ON
                parent = Specimen(mutant.files, run) if goes_on else self._first
                history = changes if goes_on else []
            self._session.tidy()
        return self

    def aim(self, name, change, with_commands=False):
        """Tries one mutant, made by a function of the files. Gives the rules that refuse it."""
        files = copy_value(self._first.files)
        change(files)
        self._write(files)
        self.trial(name, [], random.Random(name), with_commands)
        return self._errors

    def _write(self, files):
        for name in self._written.keys() - files.keys():
            (self.project.root / name).unlink()
        for name, document in files.items():
            if document is not self._written.get(name):
                text = json.dumps(document, indent=1, ensure_ascii=False)
                self.project.write(name, text.encode())
        self._written = files

    def trial(self, name, changes, chance, with_commands=False):
        """Tries the project as it now is. Gives its run, if it passed and played."""
        self.counts["mutants"] += 1
        self._errors = set()
        try:
            with watching():
                return self._try(chance, with_commands)
        except (Exception, Hang):
            self.escapes.append(Escape(name, changes, traceback.format_exc(-6, chain=False)))
            return None

    def _try(self, chance, with_commands):
        allow(self._patience)
        try:
            run = self._session.run()
        except ProjectError:
            return None
        TextReport().diagnostics(run.report)
        self._errors = {each.rule for each in run.report.diagnostics if each.severity == "error"}
        if not run.report.passes():
            return None
        self.counts["passed"] += 1
        try:
            emit(run, self._bundle)
            catalogue = Catalogue(load_bundle(self._bundle))
            subjects = self._subjects(catalogue, chance)
            for subject in subjects:
                sitting = Sitting(catalogue, subject, chance, self._patience)
                sitting.play(must_end=not self._may_refuse)
        except (RefusalError, BundleError):
            if not self._may_refuse:
                raise
            self.counts["refused"] += 1
            return None
        self.counts["played"] += bool(subjects)
        if with_commands and subjects:
            has_bots = bool(catalogue.policies(subjects[0]))
            run_commands(self.project.root, run, subjects[0], has_bots, self._patience)
            self.counts["through the commands"] += 1
        return run

    def _subjects(self, catalogue, chance):
        """Those that the changes reach, as far as can be told. None that is unavailable."""
        bundle = catalogue.bundle
        changed = [
            f"{kind}:{name}"
            for kind, records in bundle.kinds.items()
            for name, record in records.items()
            if record != self._original.kinds[kind].get(name)
        ]
        # A Dive may leave its encounters to the host game.
        if self._pack == "dive" and not bundle.records("dive"):
            return []
        subjects = catalogue.subjects()
        if self._pack == "dungeon":
            subjects = [each for each in subjects if each.record in changed] or subjects[:1]
        subjects = chance.sample(subjects, len(subjects))
        subjects.sort(key=lambda each: each.record not in changed)
        for record in (each for each in changed if each.startswith("dialogue:")):
            subjects += catalogue.subjects(record)
        unavailable = catalogue.unavailable(subjects)
        return [each for each in subjects if each not in unavailable][:_TABLES_PLAYED]
