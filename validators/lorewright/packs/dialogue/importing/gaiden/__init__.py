"""Converts the JSON data of GridGameGaiden."""

from lorewright.packs.dialogue.importing.gaiden.converting import convert

__all__ = ["convert"]
