"""The formats of errors and warnings."""

import json

from workspace import FRAGMENT, WRONG, Workspace, including


class Messages(Workspace):
    def messages(self, text: str, *flags: str) -> str:
        self.write("a b.frag", text)
        return self.kiln("-V", "a b.frag", *flags, status=2).stderr

    def test_the_caret_counts_tabs_and_wide_characters(self) -> None:
        lines = self.messages("#version 450\nvoid main() {\n\t/* \u00e9 */ missing = 1;\n}\n").splitlines()
        self.assertRegex(lines[0], r"^a b.frag:3:11: error: .*'missing'")
        self.assertEqual(lines[1:], ["    3 |     /* \u00e9 */ missing = 1;", "      |             ^~~~~~~"])

    def test_a_long_line_is_cut_around_the_caret(self) -> None:
        _, line, marks = self.messages(WRONG.replace(" missing", " " * 5000 + "missing")).splitlines()
        self.assertLess(len(line), 300)
        self.assertEqual(line.index("missing"), marks.index("^"))

    def test_includes_and_macros_are_traced(self) -> None:
        self.write("outer.h", '#define INNER missing\n#define OUTER INNER\n#include "inner.h"\n')
        self.write("inner.h", "float f() { return OUTER; }\n")
        headings = [line for line in self.messages(including("outer.h")).splitlines() if " | " not in line]
        self.assertEqual(headings[:2], ["In file included from a b.frag:3:", "In file included from ./outer.h:3:"])
        self.assertRegex(headings[2], "^./inner.h:1:20: error: ")
        self.assertEqual(headings[3:], ["./outer.h:2:15: note: expanded from macro 'OUTER'",
                                        "./outer.h:1:15: note: expanded from macro 'INNER'"])

    def test_colour_is_for_terminals_or_on_request(self) -> None:
        self.assertNotIn("\x1b", self.messages(WRONG.replace("1;", "1; /* \x1b[2J */")))
        self.assertIn("\x1b[1;31merror: ", self.messages(WRONG, "--color=always"))

    def test_the_one_line_formats(self) -> None:
        self.assertRegex(self.messages(WRONG, "--diagnostics=msvc"), r"^a b.frag\(2,15\): error UndeclaredIdentifier: ")
        self.assertIn("\nERROR: a b.frag:2: ", self.messages(WRONG, "--diagnostics=glslang"))
        self.assertIn("\nERROR: a b.frag:2:15: ", self.messages(WRONG, "--diagnostics=glslang", "--error-column"))
        self.assertIn(f"{self.folder}/a b.frag:2:15: ", self.messages(WRONG, "--absolute-path"))
        self.assertEqual(self.messages(WRONG, "-s"), "")

    def test_sarif(self) -> None:
        log = json.loads(self.messages(WRONG.replace("{ ", "{/*\u00e9*/"), "--diagnostics=sarif"))
        (result,) = log["runs"][0]["results"]
        self.assertEqual(log["version"], "2.1.0")
        self.assertEqual((result["ruleId"], result["level"]), ("UndeclaredIdentifier", "error"))
        self.assertEqual(result["locations"][0]["physicalLocation"], {
            "artifactLocation": {"uri": "a%20b.frag"}, "region": {"startLine": 2, "startColumn": 19, "endColumn": 26}})

    def test_sarif_is_one_log_for_all_inputs(self) -> None:
        self.write("good.frag", FRAGMENT)
        self.write("bad.frag", WRONG)
        for inputs, count in ((["good.frag"], 0), (["bad.frag", "good.frag", "bad.frag"], 2)):
            log = json.loads(self.kiln(*inputs, "--diagnostics=sarif", status=2 if count else 0).stderr)
            self.assertEqual(len(log["runs"][0]["results"]), count)

    def test_includes_are_searched_beside_the_includer_first(self) -> None:
        self.write("a.frag", '#version 450\n#include "x.h"\n#include <x.h>\n#include "y.h"\n')
        for name, text in (("x.h", "beside"), ("one/x.h", "first"), ("two/x.h", "never"), ("two/y.h", "second")):
            self.write(name, text)
        text = self.kiln("--driver=glslc", "-E", "-Ione", "-I", "two", "a.frag").stdout
        self.assertEqual([line for line in text.split() if line.isalpha()][-3:], ["beside", "first", "second"])
