"""Output files: their formats, depfiles, and that they are whole and reproducible."""

import os
import resource
import signal
import struct
import subprocess
import time

from workspace import DXC, FRAGMENT, KILN, PIXEL, WRONG, Workspace, including, needs_spirv_tools


class Formats(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.frag", FRAGMENT)
        self.write("p.hlsl", PIXEL)

    def assert_embeds(self, declaration: str, module: str) -> None:
        """That C and C++ compilers make the module's bytes from `declaration`, which defines `code`."""
        main = "int main(void) { return !fwrite(code, sizeof code, 1, stdout); }"
        program = f"{declaration}\n#include <stdio.h>\n{main}\n"
        for compiler, name in ((os.environ.get("CC", "cc"), "dump.c"), (os.environ.get("CXX", "c++"), "dump.cpp")):
            self.call(compiler, "-Wall", "-Werror", self.write(name, program), "-o", "dump")
            self.assertEqual(subprocess.check_output([self.folder / "dump"]), self.read(module))

    def test_glslangs_text_forms(self) -> None:
        self.kiln("a.frag", "-o", "a.spv", "--header", "static.h", "code")
        self.kiln("a.frag", "--vn", "code", "-o", "named.h")
        self.kiln("a.frag", "-x", "-o", "numbers.h")
        self.assert_embeds('#include "static.h"', "a.spv")
        self.assert_embeds('#include "named.h"', "a.spv")
        self.assert_embeds('const unsigned code[] = {\n#include "numbers.h"\n};', "a.spv")

    def test_glslcs_initializer(self) -> None:
        self.kiln("--driver=glslc", "a.frag")
        self.kiln("--driver=glslc", "a.frag", "-mfmt=c", "-o", "list.h")
        self.assert_embeds('const unsigned code[] =\n#include "list.h"\n;', "a.spv")

    def test_dxcs_header(self) -> None:
        self.kiln(*DXC, "p.hlsl", "-Fo", "p.spv", "-Fh", "p.h")
        self.assert_embeds('#include "p.h"\n#define code g_main', "p.spv")

    def test_standard_output(self) -> None:
        self.kiln("a.frag", "-o", "a.spv")
        for name in ("-", "/dev/stdout"):
            self.assertEqual(subprocess.check_output([KILN, "a.frag", "-o", name], cwd=self.folder), self.read("a.spv"))

    @needs_spirv_tools
    def test_assembly_as_input(self) -> None:
        self.kiln("--driver=glslc", "-S", "a.frag")
        listing = self.kiln("a.frag.spvasm", "--spirv-val", "-H", "--reflect", "-", "-o", "again.spv").stdout
        self.assertIn('EntryPoint Fragment', listing)
        self.assertIn('"name": "color"', listing)
        self.assertIn("AssemblyNotOptimized", self.kiln("-V", "-O", "a.frag.spvasm", "--diagnostics=msvc").stderr)
        self.write("wrong.spvasm", "OpNothing")
        self.assertIn("SpirvToolFailed", self.kiln("-V", "wrong.spvasm", "--diagnostics=msvc", status=2).stderr)

    @needs_spirv_tools
    def test_a_validator_that_predates_a_feature_only_warns(self) -> None:
        extension = "\n#extension GL_EXT_maximal_reconvergence : require\n"
        self.write("new.frag", FRAGMENT.replace("\n", extension, 1).replace("()", "() [[maximally_reconverges]]"))
        messages = self.kiln("-V", "new.frag", "--spirv-val", "--diagnostics=msvc").stderr
        self.assertRegex(messages, "^$|warning ValidatorTooOld")

    def test_target_versions(self) -> None:
        for arguments, version in (("--target-env vulkan1.2", 0x10500), ("--target-env spirv1.4 -V", 0x10400),
                                   ("--target-env spirv1.4 --target-env vulkan1.1", 0x10400),
                                   ("--driver=glslc --target-spv=spv1.3 --target-env=vulkan1.2", 0x10300)):
            self.kiln(*arguments.split(), "a.frag", "-o", "a.spv")
            self.assertEqual(struct.unpack_from("<I", self.read("a.spv"), 4)[0], version, arguments)


class Depfiles(Workspace):
    def test_make_and_ninja_understand_awkward_names(self) -> None:
        names = ["a b.h", "c#d.h", "e$f.h", "gr\u00fcn.h"]
        for name in [*names, "unused.h"]:
            self.write(f"my includes/{name}", "")
        self.write("a.frag", including(*names))
        command = f"'{KILN}' '-Imy includes' a.frag -o 'out put.spv' --depfile out.d"
        self.write("Makefile", f"out\\ put.spv:\n\t{command}\n-include out.d\n")
        self.write("build.ninja", f"rule k\n  command = {command}\n  depfile = out.d\nbuild out$ put.spv: k a.frag\n")

        for tool, dry_run in (("make", "-n"), ("ninja", "-nv")):
            (self.folder / "out put.spv").unlink(missing_ok=True)
            self.call(tool)
            for name in [*names, "unused.h"]:
                self.assertNotIn("--depfile", self.call(tool, dry_run).stdout, tool)
                path = self.folder / "my includes" / name
                os.utime(path, (0, time.time() + 1000))
                self.assertEqual("--depfile" in self.call(tool, dry_run).stdout, name != "unused.h", (tool, name))
                os.utime(path, (0, 1))

    def test_glslcs_flags(self) -> None:
        self.write("a.frag", including("x.h", "./x.h"))
        self.write("x.h", "")
        self.assertEqual(self.kiln("--driver=glslc", "-M", "a.frag").stdout, "a.frag.spv: a.frag x.h\n")
        self.kiln("--driver=glslc", "-MD", "-MF", "deps", "-MT", "$(OUT)", "a.frag", "-o", "a.spv")
        self.assertEqual(self.read("deps"), b"$(OUT): a.frag x.h\n")

    def test_dxcs_flags_list_response_files_too(self) -> None:
        self.write("p.hlsl", '#include "x.h"\n' + PIXEL)
        self.write("x.h", "")
        self.write("flags.rsp", "-MF deps")
        self.kiln(*DXC, "@flags.rsp", "p.hlsl", "-Fo", "p.spv")
        self.assertEqual(self.read("deps"), b"p.spv: p.hlsl x.h flags.rsp\n")


class Integrity(Workspace):
    def test_a_failed_compilation_writes_nothing(self) -> None:
        self.write("a.frag", WRONG)
        self.kiln("a.frag", "-o", "a.spv", "--depfile", "a.d", "--reflect", "a.json", status=2)
        self.assertEqual(self.files(), {"a.frag"})

    def test_a_full_disk_or_a_kill_leaves_the_old_file(self) -> None:
        self.write("a.frag", FRAGMENT)
        self.write("a.spv", "old")
        # Past the size limit a write fails if SIGXFSZ is ignored, and otherwise kills the process.
        for action, status in ((signal.SIG_IGN, 1), (signal.SIG_DFL, -signal.SIGXFSZ)):
            def restrict() -> None:
                signal.signal(signal.SIGXFSZ, action)
                resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

            done = self.kiln("a.frag", "-o", "a.spv", status=status, preexec_fn=restrict)
            self.assertEqual(self.read("a.spv"), b"old")
            if status == 1:
                self.assertIn("can't write 'a.spv'", done.stderr)
                self.assertEqual(self.files(), {"a.frag", "a.spv"})

    def test_the_module_is_written_last(self) -> None:
        self.write("a.frag", FRAGMENT)
        self.kiln("a.frag", "-o", "a.spv", "--reflect", "no folder/a.json", status=1)
        self.assertEqual(self.files(), {"a.frag"})

    def test_a_link_is_written_through(self) -> None:
        self.write("a.frag", FRAGMENT)
        (self.folder / "link.spv").symlink_to(self.write("real.spv", "old"))
        self.kiln("a.frag", "-o", "link.spv")
        self.assertTrue((self.folder / "link.spv").is_symlink())
        self.assertNotEqual(self.read("real.spv"), b"old")

    def test_the_bytes_depend_on_no_folder(self) -> None:
        for place in ("one", "the other"):
            root = self.write(f"{place}/a.frag", including("x.h", value="X")).parent
            self.write(f"{place}/x.h", "const float X = 2;")
            self.kiln("-gVS", "a.frag", "-o", "relative.spv", cwd=root)
            self.kiln("-gVS", f"{root}/a.frag", f"-fdebug-prefix-map={root}=.", "-o", "mapped.spv", cwd=root)
        for name in ("relative.spv", "mapped.spv"):
            self.assertEqual(self.read(f"one/{name}"), self.read(f"the other/{name}"))
