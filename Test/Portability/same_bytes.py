"""same_bytes.py NATIVE OTHER...: both commands compile every test shader, below a path that is not ASCII."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SHADERS = Path(__file__).resolve().parents[1] / "Shaders"
FOLDER = "\u30b7\u30a7\u30fc\u30c0\u30fc gr\u00fcn"
MAKES_MODULE = re.compile(r"(^| )(-[VG]|--target-env|--driver)")
NEEDS_MORE = re.compile(r"--spirv-|(^| )-[PM]( |$)|-Fc|-Oconfig")


def jobs() -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for shader in sorted(path for path in SHADERS.rglob("*") if path.is_file()):
        for flags in re.findall(r"// run: (.*)", shader.read_text(encoding="utf-8", errors="replace")):
            if MAKES_MODULE.search(flags) and not NEEDS_MORE.search(flags):
                output = ["-Fo" if "=dxc" in flags else "-o", f"{shader.name}.{len(found)}.\u00fc.spv"]
                found.append({"directory": f"{FOLDER}/{shader.parent.relative_to(SHADERS)}",
                              "arguments": ["kiln", *shlex.split(flags), shader.name, *output]})
    return found


def results(program: list[str]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copytree(SHADERS, root / FOLDER)
        (root / "jobs.json").write_text(json.dumps(jobs()))
        batch = subprocess.run([*program, "--batch", "jobs.json"], cwd=root, capture_output=True)

        # Once more with such names on the command line, and with the module on standard output.
        (root / FOLDER / "\u00e9.h").write_text("void main() {}\n")
        (root / FOLDER / "\u00e9.vert").write_text('#version 450\n#include "\u00e9.h"\n', encoding="utf-8")
        single = subprocess.run([*program, "--driver=glslc", "-g", f"{FOLDER}/\u00e9.vert", "-o", "-", "-MD", "-MF",
                                 "\u00e9.d"], cwd=root, capture_output=True, check=True)
        files = {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}
        return files | {"the batch's output": batch.stdout, "the module on standard output": single.stdout}


if __name__ == "__main__":
    native, other = results(sys.argv[1:2]), results(sys.argv[2:])
    different = sorted(name for name in native | other if native.get(name) != other.get(name))
    modules = sum(name.endswith(".spv") for name in native)
    print(*different, f"{modules} modules; {len(different)} files differ", sep="\n")
    sys.exit(bool(different) or not modules)
