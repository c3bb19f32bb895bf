# Every target sets up what it needs in $(VENV), from Python, Rust and make alone.
PYTHON ?= python3
VENV ?= .venv
TARGETS ?= x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu
BIN := $(abspath $(VENV))/bin
PYTHON_VERSION = $(shell $(BIN)/python -c 'import sysconfig; print(sysconfig.get_config_var("LDVERSION"))')
RUST_SOURCES := Cargo.toml Cargo.lock $(shell find rust -name '*.rs' -o -name Cargo.toml)

export PYO3_PYTHON := $(BIN)/python

.PHONY: example test lint format docs bench dist check-wheel

example: $(VENV)/.built
	$(BIN)/werdict -r examples/reference.txt -h examples/hypothesis.txt

test: $(VENV)/.built $(VENV)/.group-test
	cargo test --locked --package werdict-core
	$(BIN)/pytest

lint: $(VENV)/.built $(VENV)/.group-lint
	cargo fmt --check
	cargo clippy --locked --all-targets -- --deny warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/lint-imports --no-cache
	! grep -rnE '(from werdict import [^_]|import werdict$$)' python/werdict/*/ --include=*.py
	$(BIN)/deno fmt --check
	$(BIN)/deno lint
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest werdict._core --allowlist tools/stubtest-allowlist.txt

format: $(VENV)/.group-lint
	cargo fmt
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/deno fmt

docs: $(VENV)/.group-docs
	$(BIN)/mkdocs build

bench: $(VENV)/.built $(VENV)/.group-bench
	$(BIN)/python benches/run.py $(ARGS)

# Zig links against glibc 2.17, and maturin refuses a wheel that needs a later one.
dist: $(VENV)/.group-dist
	rm -rf dist
	for target in $(TARGETS); do \
	    test -d "$$(rustc --print target-libdir --target $$target)" || rustup target add $$target; \
	    PATH="$(BIN):$$PATH" maturin build --zig --compatibility manylinux2014 --target $$target \
	        --interpreter python$(PYTHON_VERSION) --out dist || exit; \
	done
	$(BIN)/maturin sdist --out dist

# A wheel for this machine alone, which needs no cross-compiler.
check-wheel: $(VENV)/.group-build
	rm -rf target/wheels
	$(BIN)/maturin build --interpreter $(BIN)/python --out target/wheels
	PYTHON=$(PYTHON) tools/check_install.sh $(abspath target/wheels)/*.whl

# Dependency groups need pip 25.1.
$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet 'pip>=25.1'
	touch $@

$(VENV)/.built: $(VENV)/.created pyproject.toml $(RUST_SOURCES)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.group-%: $(VENV)/.created pyproject.toml
	$(BIN)/pip install --quiet --group $*
	touch $@
