"""What the program's tests share: a scratch folder, and ways to run things in it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KILN_BUILD", ROOT / "build"))
KILN = str(BUILD / "bin" / "kiln")
PEERS = os.environ.get("KILN_PEERS_PREFIX", "")
SPIRV_MAGIC = b"\x03\x02\x23\x07"

needs_peers = unittest.skipUnless(PEERS, "needs KILN_PEERS_PREFIX")
needs_spirv_tools = unittest.skipIf(os.environ.get("KILN_WITH_SPIRV_TOOLS") == "0", "needs SPIRV-Tools")

FRAGMENT = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1); }\n"
VERTEX = "#version 450\nvoid main() { gl_Position = vec4(1); }\n"
PIXEL = "float4 main(float2 uv : TEXCOORD0) : SV_Target { return uv.xyxy; }\n"
WRONG = "#version 450\nvoid main() { missing = 1; }\n"
DXC = ("--driver=dxc", "-spirv", "-T", "ps_6_0")


def including(*names: str, value: str = "1") -> str:
    """A fragment shader that includes these files and writes `value`."""
    directives = "".join(f'#include "{name}"\n' for name in names)
    return FRAGMENT.replace("\n", "\n#extension GL_GOOGLE_include_directive : require\n" + directives, 1).replace(
        "vec4(1)", f"vec4({value})")


class Workspace(unittest.TestCase):
    """Each test gets an empty folder, whose name has a space."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="kiln test ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name: str, text: str) -> Path:
        """Saves as editors do, by renaming, so that no watcher sees half a file."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(path.name + "~")
        draft.write_text(text, encoding="utf-8")
        return draft.replace(path)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> set[str]:
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file()}

    def call(self, *command: str | Path, status: int = 0, **more: Any) -> subprocess.CompletedProcess[str]:
        more.setdefault("cwd", self.folder)
        done = subprocess.run(command, capture_output=True, text=True, errors="surrogateescape", **more)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
        return done

    def kiln(self, *arguments: str, status: int = 0, **more: Any) -> subprocess.CompletedProcess[str]:
        return self.call(KILN, *arguments, status=status, **more)

    def start(self, *command: str | Path) -> subprocess.Popen[str]:
        """A process that is killed after the test, with both its output streams in `stdout`."""
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                   text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def read_until(self, process: subprocess.Popen[str], wanted: str) -> str:
        """Its output up to the first line that contains `wanted`."""
        assert process.stdout
        text = ""
        for line in process.stdout:
            text += line
            if wanted in line:
                return text
        self.fail(f"ended without '{wanted}':\n{text}")
