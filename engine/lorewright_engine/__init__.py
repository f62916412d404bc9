"""Loads what lorewright builds. It needs only the standard library, so a game can ship it alone."""

from lorewright_engine.bundle import Bundle, BundleError, load_bundle

__all__ = ["Bundle", "BundleError", "load_bundle"]
