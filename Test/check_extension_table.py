#!/usr/bin/env python3
"""Checks that the table of extensions in docs/glsl.md lists those of Extensions.def; --update rewrites it."""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFINITIONS = ROOT / "Frontend/GLSL/Extensions/Extensions.def"
PAGE = ROOT / "docs/glsl.md"
TABLE = re.compile(r"^\| Prefix \| Extensions \|\n(?:\|.*\n)*", re.MULTILINE)


def table() -> str:
    by_prefix: dict[str, list[str]] = defaultdict(list)
    for prefix, name in re.findall(r"^KILN_EXTENSION\(([A-Z]+)_(\w+),", DEFINITIONS.read_text(), re.MULTILINE):
        by_prefix[prefix].append(f"`{name}`")
    rows = [f"| `GL_{prefix}_` | {', '.join(names)} |\n" for prefix, names in sorted(by_prefix.items())]
    return "| Prefix | Extensions |\n|---|---|\n" + "".join(rows)


def main() -> int:
    page = PAGE.read_text(encoding="utf-8")
    current, found = TABLE.subn(table(), page)
    if "--update" in sys.argv[1:]:
        PAGE.write_text(current, encoding="utf-8")
    elif current != page or not found:
        print(f"{PAGE.relative_to(ROOT)} is out of date: run {Path(__file__).resolve().relative_to(ROOT)} --update")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
