"""The manual's links lead somewhere, and its commands and those of --help run."""

import os
import re
import unittest
from pathlib import Path

from flag_tables import DIALECTS
from workspace import BUILD, FRAGMENT, ROOT, VERTEX, Workspace

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE_BLOCK = re.compile(r"^```\w*\n(.*?)^```", re.S | re.M)
HLSL = """
float4 PSMain() : SV_Target { return 1; }
#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
[numthreads(1, 1, 1)]
#endif
void main() {}
"""


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)}


class Links(unittest.TestCase):
    def test_every_link_has_a_target(self) -> None:
        broken = []
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", prose(page))):
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {path}#{anchor}")
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self) -> None:
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name})" not in prose(PAGES[0])], [])


class Commands(Workspace):
    def test_every_example_runs(self) -> None:
        texts = [page.read_text(encoding="utf-8") for page in PAGES]
        commands = [line for text in texts for line in re.findall(r"^kiln .*", "".join(CODE_BLOCK.findall(text)), re.M)]
        commands += re.findall(r"`(kiln .*)` \|", prose(ROOT / "docs/compatibility.md"))
        for dialect in DIALECTS:
            commands += re.findall(r"^  (kiln(?: \S+)+)", self.kiln(f"--driver={dialect}", "--help").stdout, re.M)
        self.assertGreater(len(commands), 15)

        self.write("flags.rsp", "-spirv -T ps_6_0 blur.hlsl -Fo blur.spv")
        environment = os.environ | {"PATH": f"{BUILD}/bin:{os.environ['PATH']}"}
        for command in commands:
            for name, suffix in re.findall(r"(\w[\w/]*)\.(frag|vert|hlsl)\b", command.replace("$PWD/", "")):
                self.write(f"{name}.{suffix}", {"frag": FRAGMENT, "vert": VERTEX, "hlsl": HLSL}[suffix])
            self.call("sh", "-c", command, env=environment)
