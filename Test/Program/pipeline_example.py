"""Builds a copy of Examples/Pipeline, and checks what each further build does."""

import re
import shutil
import time

from workspace import ROOT, Workspace


class PipelineExample(Workspace):
    def build(self) -> tuple[set[str], str]:
        """The shaders that were compiled, and the whole log."""
        log = self.call("cmake", "--build", "project/out put", "--parallel", "2").stdout
        return set(re.findall(r"Compiling shader (\S+)", log)), log

    def check_example(self, *configuration: str) -> None:
        shutil.rmtree(self.folder / "project", ignore_errors=True)
        shutil.copytree(ROOT / "Examples/Pipeline", self.folder / "project")
        self.call("cmake", "-S", "project", "-B", "project/out put", *configuration)
        blurs = {"blur.frag.TAPS_3", "blur.frag.TAPS_9"}
        self.assertEqual(self.build()[0], blurs | {"fullscreen.vert", "tonemap.hlsl"})
        self.assertIn("embedded modules of", self.call("project/out put/pipeline").stdout)
        self.assertIn(b'"name": "display"', self.read("project/out put/tonemap/tonemap.hlsl.json"))
        self.assertNotRegex(self.build()[1], "Compiling|Building|Linking|Generating")

        time.sleep(0.05)  # File times advance in ticks.
        (self.folder / "project/shaders/weights.glsl").touch()
        self.assertEqual(self.build()[0], blurs)
        self.assertEqual(self.build()[0], set())
