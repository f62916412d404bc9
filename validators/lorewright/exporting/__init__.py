"""Schemas of whole files, for editors that have only a generic YAML or JSON server."""
