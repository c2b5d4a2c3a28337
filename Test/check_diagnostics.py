#!/usr/bin/env python3
"""Checks that every declared diagnostic has a name of its own, and that some test expects it."""

import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ("IR", "Frontend", "SPIRVGen", "Library")
DECLARATION = re.compile(r"^\s*(?:inline )?KILN_(?:ERROR|WARNING|ADVICE|NOTE)\(\s*(\w+),", re.MULTILINE)


def texts_below(folder: str) -> dict[Path, str]:
    files = (path for path in sorted((ROOT / folder).rglob("*")) if path.is_file())
    return {path.relative_to(ROOT): path.read_text(encoding="utf-8", errors="replace") for path in files}


def main() -> int:
    sources = {path: text for layer in LAYERS for path, text in texts_below(layer).items()}
    declared = [(name, path) for path, text in sources.items() for name in DECLARATION.findall(text)]
    tested = {word for text in texts_below("Test").values() for word in re.findall(r"\w+", text)}
    counts = Counter(name for name, _ in declared)
    problems = [f"{path}: {name} is declared more than once" for name, path in declared if counts[name] > 1]
    problems += [f"{path}: no test expects {name}" for name, path in declared if name not in tested]
    print(*problems, f"{len(declared)} diagnostics, {len(problems)} problems", sep="\n")
    return int(bool(problems) or not declared)


if __name__ == "__main__":
    sys.exit(main())
