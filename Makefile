PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
TORCH := .venv/.torch
BUF := npx --yes @bufbuild/buf@1.76.0
PROTOS := $(wildcard proto/frogai/v1/*.proto)
CYTHON := $(shell find ext -name '*.pyx' -o -name '*.pxd' -o -name '*.pxi')

# CHECKED=1 runs any target on a bounds-checked core, which is kept apart from the fast one.
ifeq ($(CHECKED),1)
BUILD := build_py --build-lib build/checked/lib \
	 build_ext --build-lib build/checked/lib --build-temp build/checked/temp
RUN := FROGAI_CHECKED=1 PYTHONPATH=build/checked/core $(BIN)/python
else
BUILD := build_ext --inplace
RUN := $(BIN)/python
endif

protoc = $(BIN)/python -m grpc_tools.protoc -Iproto \
	--plugin=protoc-gen-mypy=$(BIN)/protoc-gen-mypy \
	--python_out=$(1) --grpc_python_out=$(1) --mypy_out=quiet:$(1) $(PROTOS)

.PHONY: demo board build test test-browser test-training agree endure fuzz signatures lint lint-script stubs check-stubs check-protos clean

demo: build
	$(RUN) examples/demo.py

# The board in a browser: make board [FLAGS="bullfrogs --host"]
board: build
	$(RUN) -m frogai board $(FLAGS)

build: $(INSTALLED)
	$(RUN) setup.py --quiet $(BUILD) --parallel 2
ifeq ($(CHECKED),1)
	mkdir -p build/checked/core && ln -sfn ../lib/_frogai build/checked/core/_frogai
endif

test: build
	$(RUN) -m pytest $(or $(TESTS),--numprocesses 2)

# Needs chromium and npm on PATH.
test-browser: build node_modules
	$(RUN) -m pytest tests/browser

test-training: build $(TORCH)
	$(RUN) -m pytest --numprocesses 2 -m training tests/training tests/compatibility/test_docs.py

# The long comparison with the reference rules: make agree GAME=bullfrogs GAMES=10000
agree: build
	$(RUN) -m tests.agreement $(GAME) --games $(GAMES) $(FLAGS)

# Random games on the compiled rules alone: make endure CHECKED=1 GAME=cosmic-frog GAMES=100000
endure: build
	$(RUN) -m tests.endurance $(GAME) $(GAMES)

# Mutated input for every game: make fuzz CHECKED=1 MINUTES=20
fuzz: build
	$(RUN) -m tests.fuzz --minutes $(or $(MINUTES),20)

# After a deliberate change to rules, evaluator or search: make signatures [GAME=bullfrogs]
signatures: build
	$(RUN) -m tests.conformance.test_signatures $(GAME)

lint: $(TORCH)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	PATH="$(BIN):$$PATH" cython-lint $(CYTHON)
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

# Needs npm. `npm run format` mends what it can.
lint-script: node_modules
	npm run --silent check

stubs: $(INSTALLED)
	$(call protoc,.)

check-stubs: $(INSTALLED)
	rm -rf build/stubs && mkdir -p build/stubs
	$(call protoc,build/stubs)
	diff -r -x __init__.py -x __pycache__ build/stubs/frogai/v1 frogai/v1

# Needs npm. No client of the last release may break.
check-protos:
	$(BUF) lint proto
	$(BUF) breaking proto --against tests/compatibility/samples/0cdead2/protos.binpb

clean:
	rm -rf build ext/_frogai/.built
	find ext -name '*.so' -delete

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	FROGAI_NO_CORE=1 $(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

# It is large, so only training's tests and the type checker wait for it.
$(TORCH): $(INSTALLED)
	$(BIN)/python -m pip install --quiet torch==2.13.0
	touch $@

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@
