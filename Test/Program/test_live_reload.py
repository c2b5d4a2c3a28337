"""The example that recompiles an edited shader and runs it on Vulkan."""

from workspace import BUILD, ROOT, Workspace


class LiveReload(Workspace):
    def test_an_edit_changes_the_results(self) -> None:
        shader = (ROOT / "Examples/Library/squares.comp").read_text()
        self.write("s.comp", shader)
        process = self.start(BUILD / "bin/live_reload", "s.comp", "2")
        self.read_until(process, "0 1 4 9 16 25 36 49")
        self.write("s.comp", shader.replace("i * i", "i * j"))
        self.read_until(process, "error")
        self.write("s.comp", shader.replace("i * i", "i * 10"))
        self.read_until(process, "0 10 20 30 40 50 60 70")
        self.assertEqual(process.wait(60), 0)
