"""Runs clang-tidy on every source file of a configured build.

    python3 scripts/tidy.py CLANG_TIDY BUILD_FOLDER CACHE_FOLDER

Most of clang-tidy's time goes into the headers, so the files that the build compiles as one are
checked as one too. They are pasted together, since some checks pass over an included file. A group
that has passed is not checked again until it, a header that it includes or the linter changes.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Entry = dict[str, str]
SETTINGS = [".clang-tidy", ".ci/lint.yml", "environment.yml", "scripts/tidy.py"]


@dataclass
class Group:
    """The files of one compile command, and that command's flags."""

    files: list[Path]
    flags: list[str]

    def pasted(self) -> tuple[str, list[str]]:
        """Returns the files as one text, and the place that each of its lines comes from."""
        lines: list[str] = []
        places: list[str] = []
        included: set[str] = set()
        for file in self.files:
            own = file.read_text(encoding="utf-8").splitlines()
            lines += ["" if line in included else line for line in own]
            places += [f"{file}:{number}" for number in range(1, len(own) + 1)]
            included |= {line for line in own if line.startswith("#include")}
        return "\n".join(lines) + "\n", places


def groups_of(build: Path, entries: list[Entry]) -> list[Group]:
    """Returns the groups that a build compiles, each once, the largest first."""
    groups: dict[Path, Group] = {}
    for entry in entries:
        file = Path(entry["file"])
        if file.parent.name == "Unity":
            names = re.findall(r'#include "(.*)"', file.read_text(encoding="utf-8"))
            files = [Path(name) for name in names]
        elif file.suffix == ".cpp" and not file.is_relative_to(build) and ".deps" not in file.parts:
            files = [file]
        else:
            continue
        command = entry["command"].partition(" -o ")[0]
        groups.setdefault(files[0], Group(files, shlex.split(command)[1:]))
    return sorted(groups.values(), key=lambda group: -len(group.pasted()[0]))


def precompile(entry: Entry) -> None:
    """Builds a precompiled header. The build tool would first build all that its target links."""
    if entry["output"].endswith(".pch"):
        subprocess.run(shlex.split(entry["command"]), cwd=entry["directory"], check=True)


def check(linter: Path, build: Path, cache: Path, group: Group) -> bool:
    """Prints what clang-tidy finds in a group, and returns whether that is nothing."""
    text, places = group.pasted()
    whole = build / "tidy" / str(group.files[0].relative_to(ROOT)).replace("/", "-")
    whole.write_text(text, encoding="utf-8")
    flags = [*group.flags, "-iquote", str(group.files[0].parent)]
    own_headers = [flag for flag in flags if flag.startswith("-I")] + flags[-2:]
    compiler = linter.with_name("clang++")
    listed = subprocess.check_output(
        [compiler, "-MM", "-MG", "-nostdinc", "-w", *own_headers, whole], text=True
    )
    key = hashlib.sha256(" ".join(flags).replace(str(ROOT), "").encode())
    for name in [*SETTINGS, *listed.split()]:
        if (ROOT / name).is_file():
            key.update((ROOT / name).read_bytes())
    passed = cache / key.hexdigest()
    if passed.exists():
        return True
    done = subprocess.run(
        [linter, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", whole, "--", *flags],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode == 0:
        passed.touch()
        return True
    line = re.compile(re.escape(str(whole)) + r":(\d+)")
    print(line.sub(lambda found: places[int(found[1]) - 1], done.stdout or done.stderr), flush=True)
    return False


def main() -> int:
    linter, build, cache = (Path(argument).absolute() for argument in sys.argv[1:])
    for folder in (build / "tidy", cache):
        folder.mkdir(parents=True, exist_ok=True)
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(precompile, entries))
        passes = list(pool.map(partial(check, linter, build, cache), groups_of(build, entries)))
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
