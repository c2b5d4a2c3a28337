#!/usr/bin/env python3
"""compare_reflection.py KILN.json MODULE.spv: shows where --reflect's output differs from spirv-cross --reflect's."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

# What Kiln adds to the schema, and the one type that it calls by its standard name.
ADDED_KEYS = ("semantic", "component")
RENAMED_TYPES = {"accelerationStructureNV": "accelerationStructureEXT"}


def differences(ours: Any, theirs: Any, where: str = "") -> list[str]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        # spirv-cross also lists the types that no resource uses, and gives defaults only of 32-bit constants.
        keys = ours if where == "/types" else {**ours, **theirs}
        return [difference for key in keys if key in theirs or key not in (*ADDED_KEYS, "default_value")
                for difference in differences(ours.get(key), theirs.get(key), f"{where}/{key}")]
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return [each for i, pair in enumerate(zip(ours, theirs)) for each in differences(*pair, where=f"{where}/{i}")]
    if isinstance(ours, float) and isinstance(theirs, (int, float)):
        theirs = ours if abs(ours - theirs) <= 1e-6 * abs(ours) else theirs
    is_equal = ours == (RENAMED_TYPES.get(theirs, theirs) if isinstance(theirs, str) else theirs)
    is_unused_table = where == "/types" and ours is None
    return [] if is_equal or is_unused_table else [f"{where}: {ours!r}, but spirv-cross has {theirs!r}"]


def compare(reflection: Path, module: Path) -> list[str]:
    theirs = subprocess.run(["spirv-cross", module, "--reflect"], capture_output=True, check=True).stdout
    return differences(json.loads(reflection.read_bytes()), json.loads(theirs))


if __name__ == "__main__":
    sys.exit("\n".join(compare(Path(sys.argv[1]), Path(sys.argv[2]))) or None)
