PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint smoke

demo: $(INSTALLED)
	mkdir -p output
	$(BIN)/dizgebert tag assets/demo.txt
	$(BIN)/dizgebert tag assets/demo.txt --format html --output output/demo.html
	@echo "Open output/demo.html in a browser."

test: $(INSTALLED)
	$(BIN)/python -m pytest -q

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

smoke: $(INSTALLED)
	$(BIN)/python -m spacy project run smoke

# torch goes first, so that no other package chooses its version.
$(INSTALLED): requirements.txt setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt torch
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@
