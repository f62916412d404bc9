"""Makes sure that the inferred project loads, before any of it is written."""

from pathlib import Path

from lorewright import unsaved
from lorewright.faults import ProjectError, RefusalError
from lorewright.inferring.project_text import project_files
from lorewright.inferring.run import Inference, infer
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.run import guarded
from lorewright.project.loading import load_project


def infer_what_loads(root: Path, adopts_schemas: bool = True) -> Inference:
    """An `x-ref` in the folder's own schema may name a kind that was not found.

    Raises RefusalError if the data calls for a project that is past a limit.
    """
    inference = infer(root, adopts_schemas)
    if not inference.drafts:
        return inference
    try:
        with guarded(), unsaved.laid_over(root, project_files(inference)):
            load_project(root.resolve())
    except ProjectError as error:
        fault = error.faults[0]
        at = Locator().location(fault.place)
        if not (adopts_schemas and any(each.name == at.file for each in inference.survey.schemas)):
            raise RefusalError(
                f"nothing was written: in the {at.file} that this data calls for, {fault.message};"
                " move the odd files away, or write the project file by hand"
            ) from None
        inference = infer_what_loads(root, adopts_schemas=False)
        inference.notes.append(f"Did not use your schemas: {at.file}:{at.line}: {fault.message}")
    return inference
