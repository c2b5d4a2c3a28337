"""--reflect against spirv-cross, and -q against glslang. Test/Shaders/Reflection has the golden texts."""

import shlex
from pathlib import Path

from compare_reflection import compare
from workspace import FRAGMENT, PEERS, ROOT, VERTEX, Workspace, needs_peers

SHADERS = ROOT / "Test/Shaders/Reflection"


def runs_of(shader: Path) -> list[list[str]]:
    lines = shader.read_text().splitlines()
    return [[*shlex.split(line.partition(":")[2]), str(shader)] for line in lines if line.startswith("// run:")]


class Reflection(Workspace):
    def test_json_agrees_with_spirv_cross(self) -> None:
        for name in ("resources.comp", "interface.frag", "semantics.hlsl"):
            for arguments in runs_of(SHADERS / name):
                reflection = self.kiln(*arguments, "-Fo" if "-spirv" in arguments else "-o", "m.spv").stdout
                self.assertEqual(compare(self.write("m.json", reflection), self.folder / "m.spv"), [], arguments)

    def test_reflecting_does_not_change_the_module(self) -> None:
        arguments = ("--driver=dxc", "-spirv", "-T", "vs_6_0", str(SHADERS / "semantics.hlsl"))
        self.kiln(*arguments, "-Fo", "plain.spv")
        self.kiln(*arguments, "-Fo", "reflected.spv", "--reflect", "m.json")
        self.assertEqual(self.read("plain.spv"), self.read("reflected.spv"))

    def test_one_file_cannot_describe_two_modules(self) -> None:
        self.write("a.vert", VERTEX)
        self.write("a.frag", FRAGMENT)
        self.assertIn("one module", self.kiln("-V", "a.vert", "a.frag", "--reflect", "m.json", status=1).stderr)

    @needs_peers
    def test_the_query_is_glslangs(self) -> None:
        for arguments in runs_of(SHADERS / "query.vert"):
            theirs = self.call(f"{PEERS}/bin/glslang", "--quiet", *arguments).stdout
            self.assertEqual(self.kiln(*arguments).stdout.splitlines(), theirs.splitlines())
