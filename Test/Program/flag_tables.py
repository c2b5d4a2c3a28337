"""Makes the tables of docs/flags.md from `kiln --help-all`. Run it to update that page."""

import re
import subprocess
from dataclasses import dataclass

from workspace import KILN, ROOT

PAGE = ROOT / "docs" / "flags.md"
DIALECTS = ("glslang", "glslc", "dxc")
INTRODUCTION = """# Flags

`kiln --help-all` prints the flags of one dialect, and this page is made from that: after changing a flag, build the
target `update_flag_tables`. A flag marked **Refused** ends the run with its reason; all the others work.
glslang's long flags ignore letter case. DXC's start with `-` or `/`. `@file` reads more arguments from a file.
"""


@dataclass
class Flag:
    names: list[str]
    operands: str
    meaning: str

    @property
    def is_refused(self) -> bool:
        return self.meaning.startswith("Refused: ")


def flags_of(dialect: str) -> tuple[list[Flag], list[Flag]]:
    """The dialect's own flags, and the common ones."""
    text = subprocess.check_output([KILN, f"--driver={dialect}", "--help-all"], text=True)
    row = re.compile(r"^  ((?:\S+, )*-[\w?-]*=?)(.*)\n {6}(.*)$", re.MULTILINE)
    own, common = ([Flag(names.split(", "), operands, meaning) for names, operands, meaning in row.findall(section)]
                   for section in text.split("\n\n"))
    return own, common


def table(title: str, flags: list[Flag]) -> str:
    lines = [f"\n## {title}\n", "| Flag | Meaning |", "|---|---|"]
    for flag in flags:
        spellings = ", ".join(f"`{name}`" for name in [*flag.names[:-1], flag.names[-1] + flag.operands])
        meaning = flag.meaning.replace("Refused: ", "**Refused**: ").replace("<", "&lt;")
        lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in (spellings, meaning)) + " |")
    return "\n".join(lines) + "\n"


def page() -> str:
    tables = [table(f"--driver={dialect}", flags_of(dialect)[0]) for dialect in DIALECTS]
    return INTRODUCTION + table("Every dialect", flags_of("glslang")[1]) + "".join(tables)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
