#!/usr/bin/env python3
"""Runs an instrumented Kiln over the project's own shaders, for profile-guided optimization."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

TEST = Path(__file__).resolve().parent.parent / "Test"
# The test shaders reach most of the code once; the benchmark's have the proportions of real ones.
BENCHMARK_REPEATS = 10


def commands_of(shader: Path) -> list[list[str]]:
    text = shader.read_text(encoding="utf-8", errors="replace")
    if "// error" in text:
        return []
    return [[*shlex.split(flags), shader.name] for flags in re.findall(r"^// run: (.*)", text, re.MULTILINE)]


def main() -> None:
    kiln = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        jobs: list[tuple[str, list[str]]] = []
        for folder, repeats in (("Shaders", 1), ("Benchmark/Shaders", BENCHMARK_REPEATS)):
            for shader in sorted(path for path in (TEST / folder).rglob("*") if path.is_file()):
                for command in commands_of(shader) * repeats:
                    output = ["-Fo" if "--driver=dxc" in command else "-o", f"{scratch}/{len(jobs)}.spv"]
                    if re.search(r"-[VG]\b|--driver|--target-env", " ".join(command)):
                        jobs.append((str(shader.parent), [kiln, *command, *output]))
        batch = Path(scratch, "jobs.json")
        entries = [{"directory": directory, "arguments": arguments} for directory, arguments in jobs]
        batch.write_text(json.dumps(entries), encoding="utf-8")
        subprocess.run([kiln, "--batch", str(batch), "-j", "1"], capture_output=True, check=False)
        for directory, arguments in jobs[::10]:  # a single compilation takes another way through the program
            subprocess.run(arguments, cwd=directory, capture_output=True, check=False)


if __name__ == "__main__":
    main()
