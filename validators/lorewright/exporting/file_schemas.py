"""A kind's schemas are of one record. An editor needs one of the whole file."""

from lorewright.exporting.flattening import DRAFT, Flattener, Leeway
from lorewright.project.kind import Kind
from lorewright.project.loading import Project
from lorewright.schema.subschema import Subschema
from lorewright.values import Value

MARK = "Written by `lorewright export schemas`."


def standing_alone(schema: Subschema) -> Value:
    flattener = Flattener()
    return _document("lorewright's project file", [flattener.copy(schema)], flattener)


def file_schema(project: Project, kind: Kind) -> Value:
    """The kind's `records` must be a simple selector, if it has one."""
    flattener = Flattener()
    name = flattener.reserve("record")
    flattener.definitions[name] = _record(project, kind, flattener)
    parts = [_holding({"$ref": f"#/definitions/{name}"}, kind, flattener)]
    parts += [flattener.copy(kind.file_schema)] if kind.file_schema else []
    return _document(f"a file of the kind {kind.name}", parts, flattener)


def _document(title: str, parts: list[Value], flattener: Flattener) -> Value:
    head = {"$schema": DRAFT, "$comment": MARK, "title": title}
    return head | {"allOf": parts, "definitions": flattener.definitions}


def _record(project: Project, kind: Kind, flattener: Flattener) -> Value:
    def own(member: Kind) -> Value:
        extra: dict[str, Value] = {}
        if heredity := member.heredity:
            extra[heredity.parent] = {"description": f"The {member.name} that it inherits from."}
            if heredity.abstract:
                extra[heredity.abstract] = {"description": "It is only there to be inherited from."}
        leeway = Leeway(bool(heredity), tuple(kind.header), extra or None)
        copies = [flattener.copy(schema, leeway) for schema in member.schemas]
        return {"allOf": copies} if copies else {}

    if kind.sorting is None:
        return own(kind)
    field, cases = kind.sorting.tag_field, []
    for name in kind.sorting.kind_names:
        tags = [tag for tag, owner in kind.sorting.kinds.items() if owner == name]
        test = {"required": [field], "properties": {field: {"enum": tags}}}
        cases += [{"if": test, "then": schema}] if (schema := own(project.kinds[name])) else []
    known = {"description": "Its kind.", "examples": list(kind.sorting.kinds)}
    return {"properties": {field: known}} | ({"allOf": cases} if cases else {})


def _holding(record: Value, kind: Kind, flattener: Flattener) -> Value:
    schema, selector = record, kind.records
    if selector is None or selector.ends_in_name:
        schema = {"if": {"type": "array"}, "then": {"items": record}, "else": record}
    for descends, step in reversed(selector.segments or []) if selector else ():
        if step is None:
            schema = {"additionalProperties": schema, "items": schema}
        elif isinstance(step, int):
            schema = {"items": [*[{}] * step, schema]} if step < 100 else {}
        else:
            schema = {"properties": {step: schema}}
        if descends:
            name = flattener.reserve("at-any-depth")
            again = {"$ref": f"#/definitions/{name}"}
            below = {"additionalProperties": again, "items": again}
            flattener.definitions[name], schema = {"allOf": [schema, below]}, again
    return schema
