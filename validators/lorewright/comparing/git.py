"""Reads a repository's objects.

Only plumbing is used, so no hook, filter, attribute or diff driver has a say, and nothing is
written or fetched.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from lorewright.faults import RefusalError
from lorewright.system import command_line
from lorewright.wording import quote

LINK, SUBMODULE = "120000", "160000"
_OBJECT = re.compile(r"[0-9a-f]{40,64}")
_OPTIONS = ("--no-pager", "--no-replace-objects", "-c", "core.fsmonitor=false")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    # For a git that is too old to know the one above.
    "GIT_ALLOW_PROTOCOL": "",
}
# A hook is run with these set, and they would stand for every submodule too.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_ON_GITHUB = "with actions/checkout, set `fetch-depth: 0`"


class TreeEntry(NamedTuple):
    mode: str
    object: str
    name: str


class Repository:
    def __init__(self, top: Path) -> None:
        """Git starts at the top: below it, a commit could hold a bare repository and its config."""
        program = shutil.which("git")
        if program is None:
            raise RefusalError("--base needs git, which is not installed")
        # Windows looks in the current folder first, and a pull request may put a git there.
        if not Path(program).is_absolute():
            raise RefusalError(f"{program} would be run in place of git: move it away")
        self.top = top
        self._command = [program, *_OPTIONS, "-C", str(top)]
        inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        self._environment = inherited | _ENVIRONMENT

    def _run(self, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [*self._command, *arguments], input=given, capture_output=True, env=self._environment
        )

    def _output(self, *arguments: str) -> str:
        done = self._run(*arguments)
        if done.returncode:
            reason = " ".join(done.stderr.decode(errors="replace").split())
            raise RefusalError(f"git cannot read {self.top}: {reason}")
        return os.fsdecode(done.stdout)

    def commit_of(self, revision: str) -> str | None:
        # In two steps, since `:/words` would take a suffix as more words.
        for suffix in ("", "^{commit}"):
            done = self._run("rev-parse", "--verify", "--quiet", revision + suffix)
            revision = done.stdout.decode(errors="replace").strip()
            if done.returncode or not _OBJECT.fullmatch(revision):
                return None
        return revision

    def merge_base(self, revision: str) -> str:
        if not revision or revision.startswith("-") or not revision.isprintable():
            raise RefusalError(f"{quote(revision)} is not a revision: name a branch, tag or commit")
        commit = self.commit_of(revision)
        # While a merge is not yet committed, the work tree descends from both sides.
        heads = filter(None, ["HEAD", self.commit_of("MERGE_HEAD")])
        if commit and (base := self._run("merge-base", commit, *heads).stdout.decode().strip()):
            return base
        is_shallow = self._output("rev-parse", "--is-shallow-repository").strip() == "true"
        if self.commit_of("HEAD") is None:
            raise RefusalError("this branch has no commit yet, so there is nothing to compare with")
        if commit is None:
            raise RefusalError(self._why_unknown(revision, is_shallow))
        if is_shallow:
            raise RefusalError(
                f"this clone is shallow, and lacks the commit where HEAD left {quote(revision)}:"
                f" run `git fetch --unshallow`, or, {_ON_GITHUB}"
            )
        raise RefusalError(f"HEAD and {quote(revision)} have no commit in common")

    def _why_unknown(self, revision: str, is_shallow: bool) -> str:
        remotes = self._output("remote").split()
        lacks = f"has no commit {quote(revision)}"
        for remote in remotes:
            if self.commit_of(f"refs/remotes/{remote}/{revision}"):
                return f"this clone {lacks}: did you mean {quote(f'{remote}/{revision}')}?"
        if not remotes:
            return f"this repository {lacks}"
        remote, _, branch = revision.partition("/")
        if remote not in remotes or not branch:
            remote, branch = "origin" if "origin" in remotes else remotes[0], revision
        fetch = ["git", "fetch", *["--unshallow"] * is_shallow, remote]
        branch = re.split(r"[~^]", branch)[0]
        if _OBJECT.fullmatch(branch):
            fetch.append(branch)
        elif branch not in ("HEAD", "@", ""):
            tracking = f"refs/remotes/{remote}/" if revision.startswith(f"{remote}/") else ""
            fetch.append(f"{branch}:{tracking}{branch}")
        advice = f"run `{command_line(*fetch)}`"
        if is_shallow:
            return f"this clone is shallow, and {lacks}: {advice}, or, {_ON_GITHUB}"
        return f"this clone {lacks}: check its spelling, or {advice}"

    def entries(self, commit: str, path: str = "") -> list[TreeEntry]:
        """All that a commit holds at or under a path, named from the top."""
        listed = self._output("ls-tree", "-r", "-z", commit, *(["--", path] if path else []))
        rows = (row.partition("\t") for row in listed.split("\0") if row)
        return [TreeEntry(facts.split()[0], facts.split()[2], name) for facts, _, name in rows]

    def sizes(self, commit: str, objects: Sequence[str]) -> list[int]:
        done = self._run("cat-file", "--batch-check=%(objectsize)", given=_lines(objects))
        sizes = done.stdout.decode().splitlines()
        if len(sizes) != len(objects) or not all(map(str.isdigit, sizes)):
            raise RefusalError(
                f"this clone is partial, and lacks some files of the commit {commit[:12]}:"
                f" run `git diff --stat {commit[:12]}` to fetch them"
            )
        return list(map(int, sizes))

    def contents(self, objects: Sequence[str]) -> Iterator[bytes]:
        """One at a time, exactly as they were committed."""
        with TemporaryFile() as wanted:
            wanted.write(_lines(objects))
            wanted.seek(0)
            with subprocess.Popen(
                [*self._command, "cat-file", "--batch=%(objectsize)"],
                stdin=wanted,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=self._environment,
            ) as reader:
                assert reader.stdout is not None
                for name in objects:
                    size = reader.stdout.readline().strip()
                    data = reader.stdout.read(int(size)) if size.isdigit() else b""
                    if reader.stdout.read(1) != b"\n" or not size.isdigit():
                        raise RefusalError(f"git cannot read the object {name}: run `git fsck`")
                    yield data

    def ignored(self, path: str) -> set[str]:
        """The untracked files and folders under a path that git ignores."""
        options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
        listed = self._output("ls-files", *options, "--", path or ".")
        return {name.rstrip("/") for name in listed.split("\0") if name}

    @cached_property
    def storage(self) -> Path:
        return self.top / self._output("rev-parse", "--git-common-dir").rstrip("\n")


def _lines(objects: Sequence[str]) -> bytes:
    return "".join(f"{each}\n" for each in objects).encode()
