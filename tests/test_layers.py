"""Imports point to lower layers, as docs/architecture.md lists them."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "dizgebert_spacy"
ROWS = re.findall(r"^\| (\d) \| (.*?) \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
LAYERS = {name: int(layer) for layer, cell in ROWS for name in re.findall(r"`(_\w+)", cell)}


def runtime_imports(node):
    if isinstance(node, ast.ImportFrom):
        yield node.level, (node.module or "").partition(".")[0]
    elif isinstance(node, ast.Import):
        yield from ((0, alias.name.partition(".")[0]) for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from runtime_imports(child)


def test_each_part_imports_only_what_it_may():
    edges = set()
    for module in [*PACKAGE.rglob("[!_]*.py"), *PACKAGE.glob("_[!_]*.py")]:
        parts = module.relative_to(PACKAGE).with_suffix("").parts
        imports = runtime_imports(ast.parse(module.read_text("utf-8")))
        edges |= {(parts[0], name) for level, name in imports if level in (0, len(parts))}
    assert ("_pipeline", "_stage1") in edges
    assert [(a, b) for a, b in edges if LAYERS.get(b, 0) > LAYERS[a]] == []
    assert edges.isdisjoint(
        {("_stage1", "_stage2"), ("_stage2", "_stage1"), ("_encoder", "_lexicon")}
    )
    light = ("_expression", "_turkish", "_lexicon")
    assert [(a, b) for a, b in edges if a in light and b in ("spacy", "torch", "thinc")] == []
