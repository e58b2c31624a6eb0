# Each target installs what it needs into the virtual environment.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
SERDEWIRE := $(BIN)/serdewire
PYTEST := $(BIN)/python -m pytest -q -n auto
ZOO := tests/oracle/zoo
RECORDINGS := tests/oracle/recordings
# The native core has a folder of its own, so that only the targets that ask for it use it.
WITH_CORE := PYTHONPATH=$(abspath $(VENV))/core PATH="$(abspath $(BIN)):$$PATH"
NATIVE_CRATE := --quiet --manifest-path native/Cargo.toml
# PyO3 then leaves libpython unlinked, since not every Python has one.
CARGO := $(WITH_CORE) PYO3_BUILD_EXTENSION_MODULE=1 cargo
export CARGO_TARGET_DIR ?= $(CURDIR)/target
# With one profile, the tests' crates and the testees share their compiled dependencies.
export CARGO_PROFILE_DEV_DEBUG ?= false
export CARGO_INCREMENTAL ?= 0
# Python compiles each module when it is first imported, and must be able to keep the result.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: generate test check lint compat conform extracted test-all test-native record goldens bench format

generate: $(VENV)/toolkit
	$(SERDEWIRE) generate

# Needs Python alone: real serde's answers come from the recordings.
test: $(VENV)/tools
	$(PYTEST)

# The whole gate. Also needs cargo, node and Chromium.
check: lint compat test conform extracted test-all test-native

lint: $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/black --check --quiet .
	$(BIN)/mypy
	$(SERDEWIRE) generate --check

# Uncommitted schemas are compared with HEAD, and committed ones with its parent.
compat: $(VENV)/tools
	@ref=$$(test -z "$$(git status --porcelain -- schema 2>/dev/null)" && echo HEAD~1 || echo HEAD); \
	if git rev-parse --quiet --verify $$ref >/dev/null 2>&1; then $(SERDEWIRE) diff --against $$ref; \
	elif [ "$$(git rev-list --count HEAD) $$(git rev-parse --is-shallow-repository)" = "1 false" ]; then \
	echo "Nothing was compared: the repository has a single commit."; \
	else echo "Nothing was compared: git cannot find $$ref. Use a clone with its history." >&2; exit 1; fi

conform: $(VENV)/tools
	$(SERDEWIRE) conform --cases 2000
	$(SERDEWIRE) conform --config $(ZOO)/serdewire.toml
	$(SERDEWIRE) conform --config $(ZOO)/schemars1.toml
	$(SERDEWIRE) conform --config $(ZOO)/schemars1.toml --schema $(ZOO)/schemas/serialize.json

# Extracts the hold message from the pinned crate, and compares schema/ with it.
extracted: $(VENV)/tools
	$(BIN)/python -m pytest -q -m rust tests/extract/test_own_schemas.py

# What `make test` leaves out, and then the codecs again without jsonschema-rs.
# SKIP names a marker whose tests are left out.
test-all: $(VENV)/tools
	$(PYTEST) -m "(slow or rust or node or browser or install) and not native$(if $(SKIP), and not $(SKIP))"
	SERDEWIRE_PURE=1 $(PYTEST) -m "not install and not slow" tests/runtime tests/emit tests/generated tests/oracle/test_differential.py

# The native core's own checks, and then the codecs' tests again with it.
test-native: $(VENV)/core.built
	$(CARGO) fmt $(NATIVE_CRATE) --check
	$(CARGO) clippy $(NATIVE_CRATE) --all-targets -- -D warnings
	$(CARGO) test $(NATIVE_CRATE)
	$(WITH_CORE) PYTHONMALLOC=debug $(PYTEST) -m native tests/native
	$(WITH_CORE) $(PYTEST) -m "not install and not slow" tests/runtime tests/lower tests/generated tests/emit/test_corpus.py tests/oracle/test_differential.py

record: $(VENV)/tools
	$(SERDEWIRE) conform --cases 100 --record $(RECORDINGS)/schema.jsonl
	$(SERDEWIRE) conform --cases 20 --record $(RECORDINGS)/zoo.jsonl --config $(ZOO)/schemars1.toml
	$(SERDEWIRE) conform --cases 0 --record $(RECORDINGS)/services.jsonl --config tests/oracle/services/serdewire.toml
	$(BIN)/python -m tests.extract.recordings

goldens: $(VENV)/tools
	UPDATE_GOLDENS=1 $(PYTEST) tests/emit/test_goldens.py

bench: $(VENV)/core.built
	$(INSTALL) -r requirements-bench.txt
	$(WITH_CORE) $(BIN)/python -m tests.benchmarks $(PARTS)

format: $(VENV)/tools
	$(BIN)/ruff check --fix --exclude generated .
	$(BIN)/black --quiet --extend-exclude generated .

$(VENV)/toolkit: pyproject.toml requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -r requirements.txt
	$(INSTALL) --no-deps --no-build-isolation -e .
	touch $@

$(VENV)/tools: $(VENV)/toolkit requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	touch $@

$(VENV)/core.built: $(VENV)/tools requirements-native.txt $(wildcard native/*.toml native/src/*.rs native/src/*/*.rs)
	$(INSTALL) -r requirements-native.txt
	$(WITH_CORE) $(INSTALL) --no-build-isolation --upgrade --target $(VENV)/core ./native
	touch $@
