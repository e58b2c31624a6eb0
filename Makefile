# Each target makes the virtual environment that it needs.
PYTHON ?= python3
BIN := .venv/bin
SERDEWIRE := $(BIN)/serdewire
PYTEST := $(BIN)/python -m pytest -q -n auto
ZOO := tests/oracle/zoo
RECORDINGS := tests/oracle/recordings
export CARGO_TARGET_DIR ?= $(CURDIR)/target

.PHONY: generate test check lint compat conform test-all record goldens bench format

generate: .venv/installed
	$(SERDEWIRE) generate

# Needs Python alone: real serde's answers come from the recordings.
test: .venv/installed
	$(PYTEST)

# The whole gate. Also needs cargo, node and Chromium.
check: lint compat test conform test-all

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/black --check --quiet .
	$(BIN)/mypy
	$(SERDEWIRE) generate --check

# Uncommitted schemas are compared with HEAD, and committed ones with its parent.
compat: .venv/installed
	@ref=$$(test -z "$$(git status --porcelain -- schema 2>/dev/null)" && echo HEAD~1 || echo HEAD); \
	if git rev-parse --quiet --verify $$ref >/dev/null 2>&1; then $(SERDEWIRE) diff --against $$ref; \
	else echo "Nothing was compared: git has no earlier commit here."; fi

conform: .venv/installed
	$(SERDEWIRE) conform --cases 2000
	$(SERDEWIRE) conform --config $(ZOO)/serdewire.toml
	$(SERDEWIRE) conform --config $(ZOO)/schemars1.toml
	$(SERDEWIRE) conform --config $(ZOO)/schemars1.toml --schema $(ZOO)/schemas/serialize.json

# What `make test` leaves out, and then the codecs again without the fast extra.
test-all: .venv/installed
	$(PYTEST) -m "rust or node or browser or install"
	SERDEWIRE_PURE=1 $(PYTEST) -m "not install" tests/runtime tests/emit tests/generated tests/oracle/test_differential.py

record: .venv/installed
	$(SERDEWIRE) conform --cases 100 --record $(RECORDINGS)/schema.jsonl
	$(SERDEWIRE) conform --cases 20 --record $(RECORDINGS)/zoo.jsonl --config $(ZOO)/schemars1.toml

goldens: .venv/installed
	UPDATE_GOLDENS=1 $(PYTEST) tests/emit/test_goldens.py

bench: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-bench.txt
	$(BIN)/python -m tests.benchmarks $(PARTS)

format: .venv/installed
	$(BIN)/ruff check --fix --exclude generated .
	$(BIN)/black --quiet --extend-exclude generated .

.venv/installed: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation -e .
	touch $@
