"""Other projects' use of an installed Kiln."""

import os
import re
import shlex
import tarfile

from pipeline_example import PipelineExample
from workspace import BUILD, ROOT


class Installed(PipelineExample):
    def test_the_example_builds_against_an_installation(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "the prefix")
        for generator in ("Ninja", "Unix Makefiles"):
            self.check_example("-G", generator, f"-DCMAKE_PREFIX_PATH={self.folder}/the prefix")

    def test_the_library_examples_build_alone(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.call("cmake", "-S", ROOT / "Examples/Library", "-B", "out", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.call("cmake", "--build", "out")
        self.assertIn('"name": "tint"', self.call("out/compile_from_c").stdout)
        self.assertIn("calls normalize", self.call("out/compile_from_cpp").stdout)

    def test_the_tools_names_can_be_installed(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix", "--component", "tool_links")
        for name, whose in (("glslang", "-V, -G"), ("glslangValidator", "-V, -G"), ("glslc", "glslc's flags"),
                            ("dxc", "DXC's flags")):
            self.assertIn(whose, self.call(f"prefix/bin/{name}", "--help").stdout)

    def test_the_archive_works_where_it_is_unpacked(self) -> None:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "packed")
        with tarfile.open(next((self.folder / "packed").glob("*.tar.gz"))) as archive:
            archive.extractall(self.folder)
        prefix = next(self.folder.glob("Kiln-*"))
        self.assertIn("Kiln", self.call(prefix / "bin/kiln", "--version").stdout)

        libraries = next(prefix.rglob("kiln.pc")).parents[1]
        environment = os.environ | {"PKG_CONFIG_PATH": f"{libraries}/pkgconfig", "LD_LIBRARY_PATH": str(libraries)}
        flags = shlex.split(self.call("pkg-config", "--cflags", "--libs", "kiln", env=environment).stdout)
        self.call(os.environ.get("CC", "cc"), "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror",
                  ROOT / "Examples/Library/compile.c", *flags, "-o", "example")
        self.assertIn('"semantic": "NORMAL"', self.call("./example", env=environment).stdout)

    def test_only_public_symbols_are_exported(self) -> None:
        internal = re.compile(r"kiln::(ir|front|spirv|spv|shaderc|glslang)::")
        public = re.compile(r"(\w+ )?(\w+ for )?(kiln::|kiln_|shaderc_|glslang_)")
        for library in ("kiln", "kiln_shaderc", "kiln_glslang"):
            listing = self.call("nm", "-DC", "--defined-only", BUILD / f"lib/lib{library}.so").stdout
            symbols = [line.split(" ", 2)[2] for line in listing.splitlines()]
            self.assertIn("kiln_compile", symbols)
            self.assertEqual([name for name in symbols if internal.search(name) or not public.match(name)], [])
