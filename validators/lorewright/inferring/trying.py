"""Makes sure that the folder's own schemas do not keep the inferred project from loading."""

from pathlib import Path

from lorewright import unsaved
from lorewright.faults import ProjectError
from lorewright.inferring.project_text import project_files
from lorewright.inferring.run import Inference, infer
from lorewright.pipeline.locate import Locator
from lorewright.project.loading import load_project


def infer_what_loads(root: Path) -> Inference:
    """An `x-ref` in such a schema may name a kind that was not found, or has another name."""
    inference = infer(root)
    if not any(draft.own_schema for draft in inference.drafts):
        return inference
    try:
        with unsaved.laid_over(root, project_files(inference)):
            load_project(root.resolve())
    except ProjectError as error:
        fault = error.faults[0]
        at = Locator().location(fault.place)
        if any(source.name == at.file for source in inference.survey.schemas):
            inference = infer(root, adopts_schemas=False)
            cause = f"{at.file}:{at.line}: {fault.message}"
            inference.notes.append(f"Did not use your schemas: {cause}")
    return inference
