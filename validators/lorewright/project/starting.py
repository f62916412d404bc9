"""The files of a new project."""

from collections.abc import Mapping

from lorewright.pack import Pack
from lorewright.project.files import PROJECT_FILE
from lorewright.project.loading import PROJECT_VERSION

CONTENT_FOLDER = "content"


def project_file(pack: Pack, softened: Mapping[str, str] | None = None) -> str:
    lines = [f"version: {PROJECT_VERSION}", f"packs: [{pack.name}]", f"content: {CONTENT_FOLDER}"]
    if softened:
        lines += ["", "severity:"]
        lines += [f"  {rule}: warning  # {reason}" for rule, reason in softened.items()]
    return "\n".join(lines) + "\n"


def template_files(pack: Pack) -> dict[str, bytes]:
    found = {PROJECT_FILE: project_file(pack).encode()}
    for path in sorted(pack.template.rglob("*")) if pack.template else ():
        if pack.template and path.is_file():
            name = path.relative_to(pack.template).as_posix()
            found[f"{CONTENT_FOLDER}/{name}"] = path.read_bytes()
    return found | {name: text.encode() for name, text in pack.template_extras.items()}
