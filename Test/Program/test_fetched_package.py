"""A project that gets Kiln with FetchContent. It builds all of Kiln, so it does that once, unoptimized."""

import shutil
from pathlib import Path

from pipeline_example import PipelineExample
from workspace import ROOT


def build_folders(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if name.startswith((".", "build")) and Path(folder, name).is_dir()
            or Path(folder, name, "CMakeCache.txt").exists()]


class Fetched(PipelineExample):
    def test_the_example_builds_from_a_git_url(self) -> None:
        repository = shutil.copytree(ROOT, self.folder / "kiln", ignore=build_folders)
        for command in ("init -b main", "add .", "-c user.name=Test -c user.email=test@example.com commit -m Kiln"):
            self.call("git", *command.split(), cwd=repository)
        self.check_example("-G", "Ninja", f"-DKILN_GIT_URL={repository.as_uri()}", "-DKILN_WITH_SPIRV_TOOLS=OFF")
        self.assertFalse((self.folder / "project/out put/_deps/kiln-build/Test").exists())
