#!/usr/bin/env python3
"""Times Kiln beside glslang on a folder of GLSL shaders, a process a shader, and can draw the result."""

import argparse
import os
import shlex
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

STAGES = {"vert", "tesc", "tese", "geom", "frag", "comp", "task", "mesh",
          "rgen", "rint", "rahit", "rchit", "rmiss", "rcall"}
SILENCE = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_WRONLY, 0) for descriptor in (1, 2)]


@dataclass
class Row:
    label: str
    kiln_ms: float
    glslang_ms: float


def best_ms(command: list[str], runs: int) -> float | None:
    """None if the command fails."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for run in range(runs):
            words = [*command, "-o", f"{folder}/{run}.spv"]
            start = time.perf_counter()
            _, status = os.waitpid(os.posix_spawn(words[0], words, os.environ, file_actions=SILENCE), 0)
            times.append(1e3 * (time.perf_counter() - start))
            if status:
                return None
    return min(times)


def measure(shaders: list[Path], flags: list[str], options: argparse.Namespace) -> Row:
    """The geometric mean of each compiler's times."""
    pairs = []
    for shader in shaders:
        ours, theirs = (best_ms([program, *flags, str(shader)], options.runs)
                        for program in (options.kiln, options.glslang))
        if ours and theirs:
            pairs.append((ours, theirs))
        elif theirs:
            print(f"Kiln rejects {shader}", file=sys.stderr)
    if not pairs:
        sys.exit("no shader compiles with both")
    kiln_ms, glslang_ms = (statistics.geometric_mean(times) for times in zip(*pairs))
    worst = min(theirs / ours for ours, theirs in pairs)
    print(f"{shlex.join(flags)}: {len(pairs)} shaders, {kiln_ms:.2f} ms against {glslang_ms:.1f} ms, "
          f"{glslang_ms / kiln_ms:.0f}x (worst {worst:.0f}x)")
    return Row(shlex.join(flags), kiln_ms, glslang_ms)


def chart(rows: list[Row]) -> str:
    scale = 420 / max(row.glslang_ms for row in rows)
    shapes = []
    for number, row in enumerate(rows):
        top = 30 + 76 * number
        shapes.append(f'<text x="12" y="{top}" font-weight="bold">{row.label}: time a shader</text>')
        bars = (("glslang", row.glslang_ms, "#8a8f98"), ("Kiln", row.kiln_ms, "#d9531e"))
        for y, (name, ms, colour) in zip((top + 8, top + 32), bars):
            shapes.append(f'<text x="12" y="{y + 14}">{name}</text>'
                          f'<rect x="80" y="{y}" width="{ms * scale:.1f}" height="18" fill="{colour}"/>'
                          f'<text x="{86 + ms * scale:.1f}" y="{y + 14}">{ms:.1f} ms</text>')
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="{76 * len(rows) + 18}" '
                      'font-family="sans-serif" font-size="13">',
                      '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="searched for files such as *.frag and *.comp.glsl")
    parser.add_argument("--kiln", default="build/bin/kiln", type=shutil.which)
    parser.add_argument("--glslang", default="glslang", type=shutil.which)
    parser.add_argument("--flags", action="append", help="for both compilers; repeat it for more rows (default: -V)")
    parser.add_argument("--runs", type=int, default=3, help="a shader; the best counts")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth shader")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    options = parser.parse_args()
    if not options.kiln or not options.glslang:
        sys.exit("name the two programs with --kiln and --glslang")
    shaders = [path for path in sorted(options.folder.rglob("*"))
               if path.name.removesuffix(".glsl").rpartition(".")[2] in STAGES][::options.every]
    rows = [measure(shaders, shlex.split(flags), options) for flags in options.flags or ["-V"]]
    if options.chart:
        options.chart.write_text(chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
