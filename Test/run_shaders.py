#!/usr/bin/env python3
"""Runs the test shaders in Test/Shaders. docs/testing.md describes the comments that say what each expects."""

import argparse
import difflib
import functools
import json
import os
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SHADERS = Path(__file__).resolve().parent / "Shaders"
SPIRV_VAL = os.environ.get("KILN_SPIRV_VAL", "spirv-val")
SPIRV_DIS = os.environ.get("KILN_SPIRV_DIS", "spirv-dis")
EXPECTATION = re.compile(r"\b(error|warning|note)(?:@(\d+))?: ([A-Z]\w+(?:, *[A-Z]\w+)*)")
MAKES_MODULE = re.compile(r"-[VG]\d*$|-H$|--target-env|--client|--driver")
UNKNOWN_TO_TOOLS = re.compile(r"Invalid (opcode|[\w -]+ operand|extended instruction)|Unrecognized target env")
VULKAN_FOR_SPIRV = ("1.0", "1.1", "1.1", "1.1", "1.1spv1.4", "1.2", "1.3")

SKIPPED = "skipped"

Diagnostic = tuple[int, str, str]  # line, severity, name


class Failure(Exception):
    """What is wrong with a test's result."""


class ToolsTooOld(Exception):
    """The module has something that the installed SPIRV-Tools predates."""


@dataclass
class Shader:
    path: Path
    lines: list[str]

    def directives(self, name: str) -> list[str]:
        found = (re.match(rf"\s*// {name}(?::\s*(.*?))?\s*$", line) for line in self.lines)
        return [match.group(1) or "" for match in found if match]

    def expected_diagnostics(self) -> Counter[Diagnostic]:
        expected: Counter[Diagnostic] = Counter()
        for number, line in enumerate(self.lines, 1):
            comment = line.partition("//")[2]
            for severity, other_line, names in EXPECTATION.findall("" if comment.startswith(" check") else comment):
                expected.update((int(other_line or number), severity, name.strip()) for name in names.split(","))
        return expected


def read_shader(path: Path) -> Shader:
    return Shader(path, path.read_text(encoding="utf-8", errors="replace").split("\n"))


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120)
    if not 0 <= done.returncode < 100:
        raise Failure(f"{shlex.join(command)} crashed ({done.returncode})\n{done.stderr}")
    return done


def reported_diagnostics(sarif: str) -> Counter[Diagnostic]:
    def line_of(location: dict) -> int:  # type: ignore[type-arg]
        return int(location.get("physicalLocation", {}).get("region", {}).get("startLine", 0))

    reported: Counter[Diagnostic] = Counter()
    try:
        results = json.loads(sarif)["runs"][0]["results"] if sarif.strip() else []
    except json.JSONDecodeError:
        raise Failure(f"standard error is not SARIF:\n{sarif}") from None
    for result in results:
        reported[line_of((result.get("locations") or [{}])[0]), result["level"], result["ruleId"]] += 1
        for note in result.get("relatedLocations", []):
            reported[line_of(note), "note", note.get("properties", {}).get("ruleId", "")] += 1
    return reported


def check_diagnostics(shader: Shader, sarif: str) -> None:
    """Errors and warnings must be exactly those expected; notes may be more."""
    expected, reported = shader.expected_diagnostics(), reported_diagnostics(sarif)
    missing = [each for each in expected if each not in reported]
    unexpected = [each for each in reported if each not in expected and each[1] != "note"]
    if missing or unexpected:
        rows = [f"line {line}: {verdict} {severity}: {name}"
                for verdict, group in (("missing", missing), ("unexpected", unexpected))
                for line, severity, name in sorted(group)]
        raise Failure("\n".join(rows))


@functools.cache
def has_old_tools() -> bool:
    release = re.search(r"v(\d{4})\.", run([SPIRV_VAL, "--version"], SHADERS).stdout)
    return bool(release and int(release.group(1)) < 2026)


def validate(module: Path, arguments: list[str]) -> None:
    minor = struct.unpack_from("<I", module.read_bytes(), 4)[0] >> 8 & 0xFF
    is_universal = any(re.match(r"-G\d*$|--no-link|.*(opengl|universal)", argument) for argument in arguments)
    vulkan = "1.4" if any("vulkan1.4" in argument for argument in arguments) else VULKAN_FOR_SPIRV[minor]
    target = f"spv1.{minor}" if is_universal else f"vulkan{vulkan}"
    done = run([SPIRV_VAL, "--scalar-block-layout", "--target-env", target, str(module)], module.parent)
    if done.returncode and has_old_tools() and UNKNOWN_TO_TOOLS.search(done.stderr):
        raise ToolsTooOld
    if done.returncode:
        raise Failure(f"invalid module: {done.stderr}")


def check_patterns(shader: Shader, text: str) -> None:
    position = 0
    for pattern in shader.directives("check"):
        match = re.compile(pattern, re.MULTILINE).search(text, position)
        if not match:
            raise Failure(f"nothing matches, in order: {pattern}")
        position = match.end()
    for pattern in shader.directives("check-not"):
        if match := re.search(pattern, text, re.MULTILINE):
            raise Failure(f"'{match.group()}' matches: {pattern}")


def check_golden(shader: Shader, text: str, update: bool) -> None:
    golden = shader.path.with_name(shader.path.name + ".golden")
    if update:
        golden.write_text(text, encoding="utf-8")
    expected = golden.read_text(encoding="utf-8") if golden.exists() else ""
    if text != expected:
        difference = difflib.unified_diff(expected.splitlines(), text.splitlines(), golden.name, "output", lineterm="")
        raise Failure("\n".join(list(difference)[:40]))


def run_once(kiln: str, shader: Shader, arguments: list[str]) -> str:
    """Checks one `run` line, and gives its output."""
    with tempfile.TemporaryDirectory() as scratch:
        module = Path(scratch, "out.spv")
        command = [kiln, *arguments, shader.path.name]
        is_dxc = "--driver=dxc" in arguments
        if any(map(MAKES_MODULE.match, arguments)) and ("-P" if is_dxc else "-E") not in arguments:
            command += ["-Fo" if is_dxc else "-o", str(module)]
        done = run([*command, "--diagnostics=sarif"], shader.path.parent)
        check_diagnostics(shader, done.stderr)
        must_fail = any(severity == "error" for _, severity, _ in shader.expected_diagnostics())
        if bool(done.returncode) != must_fail or (must_fail and module.exists()):
            raise Failure(f"exit status {done.returncode}, and {'a' if module.exists() else 'no'} module")
        if shader.directives("golden") or (shader.directives("check") and not module.exists()):
            done = run(command, shader.path.parent)
        text = done.stdout + done.stderr
        if module.exists() and not shader.directives("not-legalized"):
            validate(module, arguments)
        if shader.directives("check") or shader.directives("check-not"):
            check_patterns(shader, run([SPIRV_DIS, str(module)], module.parent).stdout if module.exists() else text)
        return text


def test(shader: Shader, options: argparse.Namespace) -> str | None:
    """The failure's description if the shader fails, or SKIPPED."""
    try:
        outputs = [run_once(options.kiln, shader, shlex.split(line)) for line in shader.directives("run")]
        if shader.directives("golden"):
            check_golden(shader, "".join(outputs), options.update)
    except ToolsTooOld:
        return SKIPPED
    except (Failure, subprocess.TimeoutExpired) as failure:
        return f"FAILED {shader.path.relative_to(SHADERS)}\n{failure}\n"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="folders or files, also relative to Test/Shaders")
    parser.add_argument("--kiln", default="build/bin/kiln", type=lambda path: str(Path(path).absolute()))
    parser.add_argument("--update", action="store_true", help="rewrite the golden files")
    options = parser.parse_args()

    roots = [path.resolve() if path.exists() else SHADERS / path for path in options.paths] or [SHADERS]
    files = [path for root in roots for path in (sorted(root.rglob("*")) if root.is_dir() else [root])]
    shaders = [read_shader(path) for path in files if path.is_file() and path.suffix != ".golden"]
    tests = [shader for shader in shaders if shader.directives("run")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda shader: test(shader, options), tests))
    failures = [result for result in results if result and result != SKIPPED]
    skipped = f", {results.count(SKIPPED)} skipped (they need a current spirv-val)" if SKIPPED in results else ""
    print(*failures, f"{results.count(None)} passed, {len(failures)} failed{skipped}", sep="\n")
    return int(bool(failures) or not tests)


if __name__ == "__main__":
    sys.exit(main())
