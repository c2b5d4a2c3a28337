"""--batch and --watch."""

import json
import os
import pty
import subprocess
from typing import Any

from workspace import DXC, FRAGMENT, KILN, PIXEL, WRONG, Workspace, including


class Batch(Workspace):
    def jobs(self, *jobs: dict[str, Any]) -> None:
        self.write("jobs.json", json.dumps(jobs))

    def test_permutations_equal_single_runs_on_any_number_of_threads(self) -> None:
        self.write("src/a.frag", including("x.h", value="A, B, X, 1"))
        self.write("src/x.h", "#define X 3\n")
        matrix = {"A": [0, 1.5, "2"], "B": [False, True]}
        for threads in ("1", "4"):
            self.jobs({"directory": "src", "matrix": matrix,
                       "arguments": ["kiln", "-g", "a.frag", "-o", threads + "_{A}_{B}.spv"]})
            self.kiln("--batch", "jobs.json", "-j", threads)
        for a, b in ((a, b) for a in ("0", "1.5", "2") for b in "01"):
            self.kiln("-g", "a.frag", "-o", "single.spv", f"-DA={a}", f"-DB={b}", cwd=self.folder / "src")
            for threads in ("1", "4"):
                self.assertEqual(self.read(f"src/{threads}_{a}_{b}.spv"), self.read("src/single.spv"))

    def test_each_job_has_its_own_dialect(self) -> None:
        self.write("a.frag", FRAGMENT)
        self.write("p.hlsl", PIXEL)
        self.jobs({"arguments": ["/usr/bin/glslc", "-c", "a.frag"]}, {"arguments": [*DXC, "p.hlsl", "-Fo", "p.spv"]},
                  {"directory": str(self.folder), "command": "glslangValidator -V 'a.frag' --quiet"})
        self.kiln("--batch", str(self.folder / "jobs.json"), cwd="/")
        self.assertLessEqual({"a.frag.spv", "p.spv", "frag.spv"}, self.files())

    def test_failures_stop_nothing_and_messages_keep_their_order(self) -> None:
        self.write("bad.frag", WRONG.replace("missing", "NAME"))
        self.write("good.frag", FRAGMENT)
        names = [f"n{number:02}" for number in range(40)]
        self.jobs({"arguments": ["kiln", "bad.frag", "-o", "{NAME}.spv"], "matrix": {"NAME": names}},
                  {"arguments": ["kiln", "--no-such-flag"]}, {"arguments": ["kiln", "good.frag", "-o", "good.spv"]})
        logs = [self.kiln("--batch", "jobs.json", "-j", threads, status=2).stderr for threads in ("1", "8")]
        self.assertEqual(logs[0], logs[1])
        self.assertIn("job bad.frag -> n39.spv failed\nkiln: error: unknown flag", logs[0])
        self.assertEqual(self.files(), {"bad.frag", "good.frag", "jobs.json", "good.spv"})

    def test_an_include_is_read_once(self) -> None:
        # A pipe gives its text only once; a second reader would wait for ever.
        self.write("a.frag", including("pipe.h", value="X + N"))
        os.mkfifo(self.folder / "pipe.h")
        self.jobs({"arguments": ["kiln", "a.frag", "-o", "{N}.spv"], "matrix": {"N": list(range(8))}})
        process = self.start(KILN, "--batch", "jobs.json")
        (self.folder / "pipe.h").write_text("#define X 1\n")
        self.assertEqual(process.wait(60), 0)

    def test_mistakes_in_the_job_file(self) -> None:
        for text, message in (
            ("[{]", "jobs.json: parse error at line 1"),
            ("{}", "expected an array"),
            ('[{"arguments": ["kiln"]}, {}]', 'job 2: it has no "arguments"'),
            ('[{"arguments": [3]}]', "job 1: type must be string"),
            ('[{"arguments": ["kiln", "a.frag"], "matrix": {"A": [1, 2]}}]', "put {A} in the output's name"),
            ('[{"arguments": ["kiln", "a.frag"], "matrix": {"A": 1}}]', "must be an array"),
            ('[{"arguments": ["kiln", "--batch", "jobs.json"]}]', "can't start a batch"),
        ):
            self.write("jobs.json", text)
            self.assertIn(message, self.kiln("--batch", "jobs.json", status=1).stderr)

    def test_a_terminal_gets_a_bar_and_a_summary(self) -> None:
        self.write("a.frag", FRAGMENT)
        self.jobs({"arguments": ["kiln", "a.frag", "-o", "{N}.spv"], "matrix": {"N": [1, 2]}})
        self.assertEqual(self.kiln("--batch", "jobs.json").stderr, "")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([KILN, "--batch", "jobs.json"], cwd=self.folder, stderr=terminal, check=True)
        shown = ""
        while shown.count(".spv") < 2:
            shown += os.read(screen, 4096).decode()
        self.assertRegex(shown, r"(?s)\[#+\.+\] 50% of 2.*2 jobs in [\d.]+ ms.*The slowest:.* ms  a.frag -> ")

    def test_watch_compiles_what_a_saved_file_affects(self) -> None:
        self.write("a.frag", including("x.h", value="X"))
        self.write("b.frag", FRAGMENT)
        jobs = [{"arguments": ["kiln", f"{name}.frag", "-o", f"{name}.spv"]} for name in "ab"]
        self.jobs(*jobs)
        process = self.start(KILN, "--batch", "jobs.json", "--watch")
        self.assertIn("a.spv failed", self.read_until(process, "ran 2 jobs"))
        untouched = (self.folder / "b.spv").stat().st_mtime_ns

        modules = set()
        for value in (1, 2):
            self.write("x.h", f"#define X {value}\n")
            self.assertNotIn("failed", self.read_until(process, "ran 1 job;"))
            modules.add(self.read("a.spv"))
        self.assertEqual(len(modules), 2)
        self.assertEqual((self.folder / "b.spv").stat().st_mtime_ns, untouched)

        self.jobs(*jobs, {"arguments": ["kiln", "b.frag", "-o", "c.spv"]})
        self.read_until(process, "ran 3 jobs")

    def test_watch_one_command(self) -> None:
        self.write("a.frag", WRONG)
        process = self.start(KILN, "a.frag", "-o", "a.spv", "--watch")
        self.assertIn("error", self.read_until(process, "watching"))
        self.write("a.frag", FRAGMENT)
        self.read_until(process, "watching")
        self.assertIn("a.spv", self.files())
