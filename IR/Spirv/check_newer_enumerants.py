"""Checks NewerEnumerants.txt against a current grammar: check_newer_enumerants.py FOLDER-OF-GRAMMARS."""

import sys
from pathlib import Path

from spirv_grammar import load_headers, read_supplement


def main() -> int:
    current = load_headers(Path(sys.argv[1]))
    rows = list(read_supplement())
    faults = 0
    for kind, row in rows:
        known = current[kind.name].enumerants.get(row.value) if kind.name in current else None
        if (
            known is None
            or not set(row.names) <= set(known.names)
            or (row.operands, row.capabilities) != (known.operands, known.capabilities)
            or not set(row.extensions) <= set(known.extensions)
        ):
            print(f"{kind.name}: {row} differs from {known}")
            faults += 1
    print(f"{len(rows) - faults} of {len(rows)} enumerants agree with the grammar")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
