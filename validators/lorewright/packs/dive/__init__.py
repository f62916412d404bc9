"""The dive pack."""

from lorewright.api import Pack, builtin_schemas

PACK = Pack(name="dive", rules_version=1, kinds=(), rules=(), schemas=builtin_schemas("dive"))
