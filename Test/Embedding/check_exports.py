"""check_exports.py INCLUDE SHADERC GLSLANG: the two libraries define every function of the real C headers."""

import re
import subprocess
import sys
from pathlib import Path


def missing_functions(library: str, *headers: Path) -> set[str]:
    text = "".join(header.read_text() for header in headers)
    declared = set(re.findall(r"^[A-Z]+_EXPORT [^;(]*?(\w+)\(", text, re.MULTILINE))
    assert len(declared) > 40
    return declared - set(subprocess.check_output(["nm", "-D", "--defined-only", library], text=True).split())


if __name__ == "__main__":
    include = Path(sys.argv[1])
    missing = missing_functions(sys.argv[2], include / "shaderc/shaderc.h") | missing_functions(
        sys.argv[3], include / "glslang/Include/glslang_c_interface.h", include / "glslang/Public/resource_limits_c.h")
    sys.exit(f"not exported: {sorted(missing)}" if missing else None)
