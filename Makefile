PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable
# Where Python is told to write no bytecode, each run would compile the source anew.
COMPILE := $(BIN)/python -m compileall -q validators engine site

.PHONY: all test lint docs manual golden bench

all: .venv/.installed
	$(BIN)/lorewright build

test: .venv/.installed-dev
	@$(COMPILE)
	$(BIN)/pytest -n auto --dist loadgroup --junitxml=build/test-results.xml

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.installed
	$(BIN)/python docs/generate.py

manual: .venv/.installed
	$(BIN)/python -m lorewright_site.manual

golden: .venv/.installed
	$(BIN)/python tests/golden/regenerate.py

bench: .venv/.installed
	$(INSTALL) ".[bench]"
	$(BIN)/python benchmarks/validate_speed.py
	$(BIN)/python benchmarks/limits.py
	$(BIN)/python benchmarks/edit_speed.py
	$(BIN)/python benchmarks/diff_speed.py
	$(BIN)/python benchmarks/init_speed.py
	$(BIN)/python benchmarks/simulate_speed.py
	$(BIN)/python benchmarks/dialogue_speed.py
	$(BIN)/python benchmarks/dungeon_solver.py
	$(BIN)/python benchmarks/dive_sweep.py
	$(BIN)/python benchmarks/site_build.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lorewright needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[site]"
	@$(COMPILE)
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[test,lint]"
	@$(COMPILE)
	@touch $@ .venv/.installed
