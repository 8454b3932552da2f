# make run    set everything up and open the window (ARGS="data.csv --solver sgd" passes options)
# make test   set everything up and run the tests
# make app    build the application that needs no Python, in dist/
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test check app bench messages pictures system

run: $(VENV)/app-installed | system
	$(BIN)/linreg $(ARGS)

test: $(VENV)/dev-installed | system
	$(BIN)/pytest $(ARGS)

check: $(VENV)/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

app: | system
	$(PYTHON) scripts/build_app.py

bench: $(VENV)/dev-installed | system
	$(BIN)/python -m tests.benchmarks $(ARGS)

messages: $(VENV)/dev-installed
	$(BIN)/python -m scripts.messages

system:
	@sh scripts/system-packages.sh $(PYTHON)

$(BIN)/pip: | system
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "linreg needs Python 3.11 or newer: name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/app-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/app-installed

pictures: $(VENV)/dev-installed | system
	$(BIN)/python -m scripts.pictures
