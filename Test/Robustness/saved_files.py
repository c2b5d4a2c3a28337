#!/usr/bin/env python3
"""Files as editors and people save them must compile to the same bytes as clean ones: saved_files.py KILN"""

import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

KILN = str(Path(sys.argv.pop(1)).resolve())

HEADER = """#pragma once
// A comment.
#define TWICE(x) \\
    ((x) * 2)
int twice(int x) { /* Another. */ return TWICE(x); }
#if 0
skipped
#endif
"""
MAIN = {
    "main.comp": """#version 310 es
#extension GL_GOOGLE_include_directive : require
#include "sub/header.h"
// A comment.
layout(binding = 0) buffer Data { int value; };
void main() { value = twice(value) + __LINE__; }
""",
    "main.comp.hlsl": """#include "sub/header.h"
// A comment.
RWStructuredBuffer<int> data : register(u0);
[numthreads(1, 1, 1)] void main() { data[0] = twice(data[0]) + __LINE__; }
""",
}
ANY_BYTES = bytes(byte for byte in range(256) if byte not in b"\r\n")

SAVERS: dict[str, Callable[[str], bytes]] = {
    "UTF-8 with its mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16, little-endian": lambda text: ("\ufeff" + text.replace("comment", "\U0001F525")).encode("utf-16-le"),
    "UTF-16, big-endian, CRLF": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line break": lambda text: text.rstrip("\n").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "any bytes in comments": lambda text: text.encode().replace(b"comment", ANY_BYTES).replace(b"Another", ANY_BYTES),
    "backslashes in includes": lambda text: text.replace("sub/", "sub\\").encode(),
}


def compile_files(files: dict[str, bytes], main: str) -> tuple[bytes, str]:
    """The module, empty after a failure, and the messages."""
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(contents)
        language = ["-D", "-e", "main"] if main.endswith(".hlsl") else []
        done = subprocess.run([KILN, "-V", *language, main, "-o", "out.spv"], cwd=folder, capture_output=True,
                              text=True, errors="replace")
        output = Path(folder, "out.spv")
        return output.read_bytes() if output.exists() else b"", done.stderr


class SavedFiles(unittest.TestCase):
    def expect_clean_result(self, language: str, files: dict[str, bytes], main: str) -> None:
        clean, _ = compile_files({language: MAIN[language].encode(), "sub/header.h": HEADER.encode()}, language)
        self.assertTrue(clean)
        self.assertEqual(compile_files(files, main), (clean, ""))

    def test_encodings_and_line_ends(self) -> None:
        for main, text in MAIN.items():
            for name, save in SAVERS.items():
                with self.subTest(f"{main}: {name}"):
                    self.expect_clean_result(main, {main: save(text), "sub/header.h": save(HEADER)}, main)

    def test_spaces_and_accents_in_paths(self) -> None:
        for main, text in MAIN.items():
            files = {f"my café/{main}": text.replace("sub/", "着色 器/").encode(),
                     "my café/着色 器/header.h": HEADER.encode()}
            self.expect_clean_result(main, files, f"my café/{main}")

    def test_pragma_once_through_two_spellings(self) -> None:
        for main, text in MAIN.items():
            twice = text.replace("// A comment.", '#include "./sub/../sub//header.h"')
            self.expect_clean_result(main, {main: twice.encode(), "sub/header.h": HEADER.encode()}, main)

    def test_wrong_letter_case_names_the_file_that_exists(self) -> None:
        module, messages = compile_files({"main.comp": MAIN["main.comp"].encode(), "Sub/Header.h": HEADER.encode()},
                                         "main.comp")
        if not module:  # Some file systems ignore case.
            self.assertIn("Sub/Header.h", messages)

    def test_pasted_characters_are_named(self) -> None:
        for character, name in (("\u00a0", "non-breaking space"), ("\u201c", "smart quote"), ("\u2212", "minus sign")):
            source = MAIN["main.comp"].replace("value = ", f"value ={character}")
            module, messages = compile_files({"main.comp": source.encode(), "sub/header.h": HEADER.encode()},
                                             "main.comp")
            self.assertFalse(module)
            self.assertIn(name, messages)
            self.assertEqual(messages.count("error:"), 1, messages)


if __name__ == "__main__":
    unittest.main()
