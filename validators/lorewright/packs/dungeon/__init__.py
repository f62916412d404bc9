"""The dungeon pack: levels in which rooms are placed so that scripted heroes die."""

from lorewright.api import Pack, builtin_schemas

PACK = Pack(name="dungeon", rules_version=1, kinds=(), rules=(), schemas=builtin_schemas("dungeon"))
