"""Runs `init` on a test's folder, in this process."""

from lorewright.inferring.project_text import project_files
from lorewright.inferring.run import infer
from lorewright.reading.source import read_source
from lorewright.writing.new_files import add_files


def init(folder, files=None):
    """Returns the kinds of the project file that it wrote."""
    folder.write_all(files or {})
    add_files(folder.root, project_files(infer(folder.root)))
    return written(folder, "lorewright.yaml")["kinds"]


def written(folder, name):
    source = read_source(folder.root / name, name)
    assert not source.faults
    return source.documents[0]


def schema(folder, kind):
    return written(folder, f"schemas/{kind}.schema.yaml")


def listed(template, *columns):
    """A YAML list of flow maps: `listed("id: {}", "a b")`."""
    rows = zip(*(each.split() if isinstance(each, str) else each for each in columns), strict=True)
    return "".join(f"- {{{template.format(*row)}}}\n" for row in rows)
