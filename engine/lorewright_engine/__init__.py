"""Plays what lorewright builds. It needs only the standard library, so a game can ship it alone."""

from lorewright_engine.bundle import Bundle, BundleError, load_bundle
from lorewright_engine.face import Engine, IllegalActionError, SaveError

__all__ = ["Bundle", "BundleError", "Engine", "IllegalActionError", "SaveError", "load_bundle"]
