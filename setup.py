"""pyproject.toml cannot both find packages and name one after another folder than its own."""

from setuptools import find_packages, setup

found = [name for top in ("validators", "engine", "site") for name in find_packages(top)]
setup(packages=[*found, "lorewright_schemas"])
