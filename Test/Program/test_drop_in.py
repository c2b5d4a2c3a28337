"""Kiln in the place of glslang, glslc and DXC: their flags, names, exit codes and default outputs."""

import re
import subprocess

import flag_tables
from workspace import DXC, FRAGMENT, KILN, PEERS, PIXEL, SPIRV_MAGIC, VERTEX, WRONG, Workspace, needs_peers


class Flags(Workspace):
    def test_the_documented_tables_are_the_programs(self) -> None:
        self.assertEqual(flag_tables.PAGE.read_text(encoding="utf-8"), flag_tables.page(), "build update_flag_tables")

    @needs_peers
    def test_every_flag_of_the_real_tools_is_listed(self) -> None:
        for tool in ("glslang", "glslc"):
            text = subprocess.run([f"{PEERS}/bin/{tool}", "--help"], capture_output=True, text=True).stdout
            headings = [re.split(r"  +", line[2:])[0] for line in text.splitlines() if line.startswith("  -")]
            theirs = {name for heading in headings for name in re.findall(r"(?:^|[|,] )(-[\w-]+)", heading)}
            theirs = {name.lower() if name.startswith("--") else name for name in theirs}
            theirs = {{"-f": "-fhlsl_functionality1", "-Dmacro": "-D"}.get(name, name) for name in theirs}
            ours = {name.rstrip("=") for flags in flag_tables.flags_of(tool) for flag in flags for name in flag.names}
            self.assertGreater(len(theirs), 40)
            self.assertEqual(theirs - ours, set(), tool)

    def test_refused_flags_give_their_name_and_reason(self) -> None:
        for dialect in flag_tables.DIALECTS:
            for flag in filter(lambda flag: flag.is_refused, flag_tables.flags_of(dialect)[0]):
                for name in flag.names:
                    message = self.kiln(f"--driver={dialect}", name, "x", status=1).stderr
                    self.assertIn(f"'{name}' is not supported: {flag.meaning.removeprefix('Refused: ')}", message)

    def test_every_other_switch_is_accepted(self) -> None:
        for dialect in flag_tables.DIALECTS:
            flags = [flag for table in flag_tables.flags_of(dialect) for flag in table]
            for name in (name for flag in flags if not flag.is_refused and not flag.operands for name in flag.names):
                if name not in ("--watch", "--stdin"):
                    self.kiln(f"--driver={dialect}", name, "--version")

    def test_mistakes(self) -> None:
        self.write("a.frag", FRAGMENT)
        mistakes: list[tuple[list[str], str]] = [
            (["--auto-map-bindigs", "a.frag"], "did you mean '--auto-map-bindings'?"),
            (["--driver=glslc", "--target-evn=vulkan", "a.frag"], "did you mean '--target-env='?"),
            (["-fvk-use-dx-layout", "a.frag"], "belongs to --driver=dxc"),
            (["--driver=fxc", "a.frag"], "invalid value 'fxc'"),
            (["--target-env", "vulkan2", "a.frag"], "expected vulkan1.0 to vulkan1.4"),
            (["a.frag", "-o"], "'-o' lacks a value"),
            (["--stb", "many", "a.frag"], "invalid value 'many'"),
            (["a.glsl"], "can't tell the stage"),
            (["gone.frag"], "can't read 'gone.frag'"),
            ([], "no input files"),
            (["--driver=dxc", "-T", "ps_6_0", "a.frag"], "DXIL"),
            (["--driver=glslc", "a.frag", "a.frag"], "use -c"),
            (["--driver=glslc", "-S", "-mfmt=c", "a.frag"], "can't be used together"),
            (["a.frag", "-o", "a.frag"], "would be overwritten"),
        ]
        for arguments, message in mistakes:
            self.assertIn(message, self.kiln(*arguments, status=1).stderr)

    def test_help_is_short_and_starts_with_examples(self) -> None:
        for dialect in flag_tables.DIALECTS:
            lines = self.kiln(f"--driver={dialect}", "--help").stdout.splitlines()
            self.assertLess(len(lines), 30)
            self.assertTrue(lines[2].startswith("  kiln "))

    def test_response_files_and_slashes(self) -> None:
        self.write("my shader.hlsl", PIXEL)
        self.write("inner.rsp", "/T ps_6_0\n")
        self.write("flags.rsp", '# a comment\n/spirv @inner.rsp "my shader.hlsl"\r\n/Fo one.spv')
        self.kiln("--driver=dxc", "@flags.rsp")
        self.kiln(*DXC, str(self.folder / "my shader.hlsl"), "-Fotwo.spv")
        self.assertEqual(self.read("one.spv"), self.read("two.spv"))
        self.write("loop.rsp", "@loop.rsp")
        self.assertIn("circle", self.kiln("@loop.rsp", status=1).stderr)

    def test_a_bare_macro_is_1_only_for_dxc(self) -> None:
        self.write("a.hlsl", "[A]")
        self.assertRegex(self.kiln("-E", "-DA", "a.hlsl").stdout, r"\[ *\]")
        self.assertRegex(self.kiln("--driver=dxc", "-P", "-Fi", "-", "-DA", "a.hlsl").stdout, r"\[ *1 *\]")

    def test_limit_files(self) -> None:
        self.write("a.frag", "#version 450\nconst int ok[gl_MaxDrawBuffers == 3 ? 1 : -1] = {0};\nvoid main() {}\n")
        self.write("my.conf", self.kiln("-c").stdout.replace("MaxDrawBuffers 32", "MaxDrawBuffers 3"))
        self.kiln("a.frag", status=2)
        self.kiln("a.frag", "my.conf")
        self.kiln("--driver=glslc", "-flimit=MaxDrawBuffers 3", "a.frag")
        self.assertIn("unknown limit", self.kiln("--driver=glslc", "-flimit=Most 3", "a.frag", status=1).stderr)


class Conventions(Workspace):
    def setUp(self) -> None:
        super().setUp()
        sources = {"s/a.frag": FRAGMENT, "s/b.vert": VERTEX, "s/c.glsl": FRAGMENT, "s/wrong.frag": WRONG,
                   "s/no_main.frag": "#version 450\n", "s/p.hlsl": PIXEL}
        for name, text in sources.items():
            self.write(name, text)

    def outcome(self, *command: str) -> tuple[int, set[str]]:
        before = self.files()
        status = subprocess.run(command, cwd=self.folder, capture_output=True).returncode
        made = self.files() - before
        for name in made:
            (self.folder / name).unlink()
        return status, made

    def test_exit_codes_and_default_names(self) -> None:
        for tool, arguments, status, made in (
            ("glslang", "s/a.frag", 0, ""),
            ("glslang", "-V s/a.frag s/b.vert", 0, "frag.spv vert.spv"),
            ("glslang", "-H s/a.frag", 0, "frag.spv"),
            ("glslang", "-V s/wrong.frag", 2, ""),
            ("glslang", "-V s/no_main.frag", 3, ""),
            ("glslang", "-V s/gone.frag", 1, ""),
            ("glslc", "s/a.frag", 0, "a.spv"),
            ("glslc", "-c -MD s/a.frag s/b.vert", 0, "a.frag.spv a.frag.spv.d b.vert.spv b.vert.spv.d"),
            ("glslc", "-c -fshader-stage=frag s/c.glsl", 0, "c.spv"),
            ("glslc", "-c s/wrong.frag s/a.frag", 1, "a.frag.spv"),
            ("glslc", "s/no_main.frag", 1, ""),
        ):
            programs = [(KILN, f"--driver={tool}")] + [(f"{PEERS}/bin/{tool}",)] * bool(PEERS)
            for program in programs:
                self.assertEqual(self.outcome(*program, *arguments.split()), (status, set(made.split())), arguments)

    def test_the_programs_name_picks_the_dialect(self) -> None:
        for name in ("glslang", "glslangValidator", "glslc", "dxc"):
            (self.folder / name).symlink_to(KILN)
        for name in ("./glslang", "./glslangValidator"):
            log = self.call(name, "s/wrong.frag", status=2).stdout
            self.assertRegex(log, r"^s/wrong.frag\nERROR: s/wrong.frag:2: ")
        self.assertRegex(self.call("./glslc", "-c", "s/wrong.frag", status=1).stderr, r"^s/wrong.frag:2: error: ")
        self.call("./dxc", "-spirv", "-T", "ps_6_0", "s/p.hlsl", "-Fo", "p.spv")
        self.assertEqual(self.read("p.spv")[:4], SPIRV_MAGIC)

    def test_dxc_compiles_the_last_input(self) -> None:
        self.assertIn("warning: 'stray' is ignored", self.kiln(*DXC, "stray", "s/p.hlsl", "-Fo", "p.spv").stderr)

    def test_dxcs_older_p_flag_names_the_output(self) -> None:
        self.kiln("--driver=dxc", "-P", "one.i", "s/p.hlsl")
        self.kiln("--driver=dxc", "s/p.hlsl", "-P", "two.i")
        self.assertEqual(self.read("one.i"), self.read("two.i"))

    def test_dxc_writes_messages_to_a_file(self) -> None:
        self.write("wrong.hlsl", "void main() { missing; }")
        done = self.kiln(*DXC, "wrong.hlsl", "-Fe", "log", "-fdiagnostics-format=msvc", status=1)
        self.assertEqual(done.stderr, "")
        self.assertIn(b"wrong.hlsl(1,15): error", self.read("log"))

    def test_each_stages_file_has_a_dependency_rule(self) -> None:
        self.kiln("-V", "s/a.frag", "s/b.vert", "--depfile", "d")
        self.assertEqual(self.read("d"), b"vert.spv: s/a.frag s/b.vert\nfrag.spv: s/a.frag s/b.vert\n")

    def test_build_scripts_can_read_glslangs_version(self) -> None:
        (self.folder / "glslangValidator").symlink_to(KILN)
        self.assertRegex(self.call("./glslangValidator", "--version").stdout, r"^Glslang Version: 11:16.6.0\nKiln ")
        self.assertRegex(self.kiln("--version").stdout, r"^Kiln ")

    def test_standard_input(self) -> None:
        self.kiln("s/a.frag", "-o", "file.spv")
        self.kiln("--stdin", "-S", "frag", "-o", "piped.spv", input=FRAGMENT)
        self.assertEqual(self.read("piped.spv"), self.read("file.spv"))

    def test_glslcs_stage_pragma(self) -> None:
        pragmas = "\n#if 0\n#pragma shader_stage(fragment)\n#else\n#pragma shader_stage(vertex)\n#endif\n"
        self.write("v.glsl", VERTEX.replace("\n", pragmas, 1))
        self.assertIn('"mode": "vert"', self.kiln("--driver=glslc", "v.glsl", "--reflect", "-").stdout)
        self.assertIn("can't tell the stage", self.kiln("--driver=glslc", "s/c.glsl", status=1).stderr)
        for pragmas, message in (("#pragma shader_stage(pixel)", "names no stage"),
                                 ("#pragma shader_stage(vertex)\n#pragma shader_stage(compute)", "contradicts"),
                                 ('#include "gone"\n#pragma shader_stage(vertex)', "gone")):
            self.write("v.glsl", VERTEX.replace("\n", f"\n{pragmas}\n", 1))
            self.assertIn(message, self.kiln("--driver=glslc", "v.glsl", status=1).stderr)
