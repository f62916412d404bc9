"""The ledger pack."""

from lorewright.api import Pack, builtin_schemas

PACK = Pack(name="ledger", rules_version=1, kinds=(), rules=(), schemas=builtin_schemas("ledger"))
