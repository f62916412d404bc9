"""The knowledge site: Markdown and a `mkdocs.yml`, made from a project."""
