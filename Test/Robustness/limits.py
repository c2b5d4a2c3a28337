#!/usr/bin/env python3
"""Checks docs/limits.md: large inputs compile on a 1 MB stack, and an input past a limit gets a located error within
2 s and 512 MB."""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

STACK_BYTES = 1 << 20
MAX_SECONDS = 2
MAX_MEGABYTES = 512
DEEP = 200  # Every kind of nesting works to this depth.
ENDLESS = 100_000

HEADS = {
    "glsl": "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
            "layout(binding = 0) buffer Data { int data[]; };\n#define UNROLL\n",
    "hlsl": "RWStructuredBuffer<int> data;\n#define UNROLL [unroll]\n",
}
MAINS = {"glsl": "void main()", "hlsl": "[numthreads(1, 1, 1)] void main()"}
FLAGS = {"glsl": ["-V", "-S", "comp", "input", "-o", "output"],
         "hlsl": ["--driver=dxc", "-spirv", "-T", "cs_6_0", "input", "-Fo", "output"]}


@dataclass
class Shape:
    """Declarations and a body for main, in which `x` is an int that is read from and written to a buffer."""

    top: str = ""
    body: str = ""
    language: str = ""  # Both, if empty.

    def source(self, language: str) -> str:
        return f"{HEADS[language]}{self.top}\n{MAINS[language]} {{\nint x = data[0];\n{self.body}\ndata[1] = x;\n}}\n"


def repeat(count: int, line: Callable[[int], str]) -> str:
    return "\n".join(line(index) for index in range(1, count + 1))


NESTED: dict[str, Callable[[int], Shape]] = {
    "operands": lambda n: Shape(body=f"x = {'(x + ' * n}x{')' * n};"),
    "prefixes": lambda n: Shape(body=f"x = {'~' * n}x;"),
    "calls": lambda n: Shape(body=f"x = {'abs(' * n}x{')' * n};"),
    "constructors": lambda n: Shape(body=f"x = {'int(' * n}x{')' * n};"),
    "indices": lambda n: Shape(body=f"x = {'data[' * n}x{']' * n};"),
    "swizzles": lambda n: Shape(body=f"x = x{'.x' * n};"),
    "assignments": lambda n: Shape(body=f"{'x += ' * n}1;"),
    "conditionals": lambda n: Shape(body=f"x = {'x == 1 ? 2 : ' * n}x;"),
    "blocks": lambda n: Shape(body=f"{'{' * n}++x;{'}' * n}"),
    "branches": lambda n: Shape(body=f"{'if (++x > 1) ' * n}++x;"),
    "loops": lambda n: Shape(body=f"{'while (++x < 1) ' * n}++x;"),
    "macro arguments": lambda n: Shape("#define F(a) a", f"x += {'F(' * n}1{')' * n};"),
    "directive parentheses": lambda n: Shape(f"#if {'(' * n}1{')' * n}\n#endif"),
    "structs": lambda n: Shape("struct S0 { int m; };\n" + repeat(n, lambda i: f"struct S{i} {{ S{i - 1} m; }};"),
                               f"S{n} s; s{'.m' * (min(n, DEEP) + 1)} = x; S{n} t = s;"),
    "array dimensions": lambda n: Shape(body=f"int a{'[1]' * n}; a{'[0]' * min(n, DEEP)} = x;"),
    "initializer lists": lambda n: Shape(body=f"int a[1] = {'{' * n}x{'}' * n};", language="hlsl"),
    "namespaces": lambda n: Shape(f"{'namespace N {' * n}{'}' * n}", language="hlsl"),
    "template arguments": lambda n: Shape("template <typename T> struct B { T m; };",
                                          f"{'B<' * n}int{'>' * n} b;", "hlsl"),
}

NESTING_ERRORS = {"structs": "TypeTooLarge", "array dimensions": "TypeTooLarge", "macro arguments": "ExpansionTooLarge"}

LONG: dict[str, Callable[[int], Shape]] = {
    "sum": lambda n: Shape(body=f"x = x{' + x * 3' * n};"),
    "logical chain": lambda n: Shape(body=f"if (x > 0{' && data[2] > x' * (n // 10)}) ++x;"),
    "comma chain": lambda n: Shape(body=f"x++{', x *= 3' * n};"),
    "else-if chain": lambda n: Shape(body=repeat(n // 20, lambda i: f"if (x == {i}) x = data[{i}]; else") + " x = 0;"),
    "switch": lambda n: Shape(body="switch (x) {" + repeat(n // 2, lambda i: f"case {i}: x *= {i}; break;") + "}"),
    "locals": lambda n: Shape(body=repeat(n, lambda i: f"int v{i} = x ^ {i}; x += v{i};")),
    "call chain": lambda n: Shape("int f0(int a) { return a; }\n" +
                                  repeat(n // 4, lambda i: f"int f{i}(int a) {{ return f{i - 1}(a) * 3; }}"),
                                  f"x = f{n // 4}(x);"),
    "table": lambda n: Shape(body=f"const int t[{n}] = {{{'7, 9, ' * (n // 2)}}}; x = t[x];"),
    "macro chain": lambda n: Shape("#define M0 1\n" + repeat(n, lambda i: f"#define M{i} M{i - 1}"), f"x += M{n};"),
    "conditionals": lambda n: Shape("#if 1\n" * n + "#endif\n" * n),
    "parentheses": lambda n: Shape(body=f"x = {'(' * n}x{')' * n};"),
}

DOUBLING_MACROS = "#define M0 x +\n" + repeat(40, lambda i: f"#define M{i} M{i - 1} M{i - 1}")
DOUBLING_STRUCTS = "struct S0 { int m; };\n" + repeat(40, lambda i: f"struct S{i} {{ S{i - 1} a, b; }};")
DOUBLING_CALLS = "int f0(int a) { return data[a]; }\n" + repeat(
    40, lambda i: f"int f{i}(int a) {{ return f{i - 1}(f{i - 1}(a)); }}")

# Each with the name of its error, where only one will do.
TOO_LARGE: dict[str, tuple[Shape, str]] = {
    "parser stack": (Shape(body="(" * 1_100_000), "SyntaxTooDeep"),
    "doubling macros": (Shape(DOUBLING_MACROS, "x = M40 1;"), "ExpansionTooLarge"),
    "doubling pastes": (Shape("#define P(a) a##a\n#define Q(a) P(a)", f"{'Q(' * 60}x{')' * 60};"), "ExpansionTooLarge"),
    "endless includes": (Shape('#include "self"', language="hlsl"), "IncludeTooDeep"),
    "doubling includes": (Shape('#include "h40"'), "SourceTooLarge"),
    "doubling structs": (Shape(DOUBLING_STRUCTS, "S40 a, b; a = b; x = a == b ? 1 : 0;", "glsl"), ""),
    "doubling structs, cast": (Shape(DOUBLING_STRUCTS, "S40 a = (S40)x;", "hlsl"), ""),
    "array size": (Shape(body="int a[2000000000][2000000000]; a[x][x] = x; x = a[0][0];"), ""),
    "array splat": (Shape("struct S { int a[1000000000]; };", "S s = (S)x; x = s.a[x];", "hlsl"), ""),
    "endless templates": (Shape("template <int N> int f() { return f<N + 1>() + f<N + 2>(); }", "x = f<0>();", "hlsl"),
                          ""),
    "members": (Shape("struct S {" + repeat(20_000, lambda i: f"int m{i};") + "};", "S s; s.m1 = x; x = s.m1;"), ""),
    "parameters": (Shape("int f(int a" + repeat(300, lambda i: f", int a{i}") + ") { return a; }",
                         f"x = f(x{', x' * 300});", "glsl"), ""),
    "switch cases": (Shape(body="switch (x) {" + repeat(17_000, lambda i: f"case {i}:") + " ++x; }"), ""),
    "constant size": (Shape(body=f"const int t[70000] = {{{'7, 9, ' * 35_000}}}; x = t[x];"), ""),
}

# Kiln may stop inlining or unrolling these, or reject them, but must not go on for ever.
GROWING = {
    "doubling calls": Shape(DOUBLING_CALLS, "x = f40(x);"),
    "long unrolling": Shape(body="UNROLL for (int i = 0; i < 2000000000; ++i) x = data[x];"),
    "nested unrolling": Shape(body="UNROLL for (int i = 0; i < 100; ++i) " * 8 + "x = data[x];"),
}


class Runner:
    def __init__(self, kiln: Path, folder: Path, is_bounded: bool, only: str) -> None:
        self.kiln, self.folder, self.is_bounded, self.only = kiln, folder, is_bounded, only
        self.failures = 0
        (folder / "self").write_text('#include "self"\n')
        (folder / "h0").write_text("")
        for level in range(1, 41):
            (folder / f"h{level}").write_text(f'#include "h{level - 1}"\n' * 2)

    def restrict(self) -> None:
        stack = STACK_BYTES * (1 if self.is_bounded else 8)
        resource.setrlimit(resource.RLIMIT_STACK, (stack, stack))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    def problem(self, flags: list[str], error: "str | None", must_fail: bool) -> str:
        """`error` is None for an input that must compile."""
        with (self.folder / "messages").open("w+", errors="replace") as messages:
            process = subprocess.Popen([self.kiln, *flags, "--diagnostics=sarif"], cwd=self.folder, stderr=messages,
                                       stdout=subprocess.DEVNULL, preexec_fn=self.restrict)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            messages.seek(0)
            sarif = messages.read()
        if process.returncode < 0:
            return f"ended by signal {-process.returncode}"
        results = json.loads(sarif)["runs"][0]["results"] if sarif.strip() else []
        errors = [result for result in results if result["level"] == "error"]
        if error is None:
            return f"rejected: {errors[0]['message']['text'][:200]}" if errors else ""
        if must_fail and not errors:
            return "accepted"
        if errors and "startLine" not in json.dumps(errors[-1].get("locations")):
            return f"{errors[-1]['ruleId']} has no location"
        if error and error not in (result["ruleId"] for result in errors):
            return f"no {error}, but {errors[0]['ruleId']}"
        seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10
        if self.is_bounded and (seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES):
            return f"took {seconds:.1f} s and {megabytes} MB"
        return ""

    def check(self, name: str, shape: Shape, error: "str | None" = None, must_fail: bool = True) -> None:
        for language in [shape.language] if shape.language else HEADS:
            if not re.search(self.only, f"{name} ({language})"):
                continue
            (self.folder / "input").write_text(shape.source(language))
            variants: list[list[str]] = [[], ["-O"], ["-i"]] if language == "glsl" and error is None else [[]]
            for more in [["-O"]] if not must_fail else variants:
                if problem := self.problem(FLAGS[language] + more, error, must_fail):
                    print(f"{name} ({' '.join([language, *more])}): {problem}", flush=True)
                    self.failures += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kiln", type=Path)
    parser.add_argument("--unbounded", action="store_true", help="for debug builds: more stack, any time and memory")
    parser.add_argument("--only", default="", help="a regular expression for the names of the cases to run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(arguments.kiln.resolve(), Path(folder), not arguments.unbounded, arguments.only)
        for name, make in NESTED.items():
            runner.check(f"deep {name}", make(DEEP))
            runner.check(f"endless {name}", make(ENDLESS), NESTING_ERRORS.get(name, "NestingTooDeep"))
        for name, make in LONG.items():
            runner.check(f"long {name}", make(20_000))
        for name, (shape, error) in TOO_LARGE.items():
            runner.check(f"too large: {name}", shape, error)
        for name, shape in GROWING.items():
            runner.check(name, shape, "", must_fail=False)
    return 1 if runner.failures else 0


if __name__ == "__main__":
    sys.exit(main())
