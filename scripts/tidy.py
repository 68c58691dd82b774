"""Runs clang-tidy on the given source files, many at a time. scripts/lint starts it.

Nearly all of clang-tidy's time goes on the headers of Qt, LibTorch and the standard library, so files of one target are
joined and read as one. Where that finds anything, be it only two private names that clash, the group is halved, down
to the single files, whose findings alone count.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MOST_IN_GROUP = 32
DECLARED_NAME = re.compile(r"^[a-zA-Z][\w:<>, *&]*? (\w+)(?:\(| =| ?\{| :|;)", re.MULTILINE)


@dataclass
class Group:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def flags_of(command: list[str]) -> list[str]:
    """A command ends in -o OBJECT -c SOURCE. Before that may come GCC's precompiled header, which Clang cannot read."""
    return command[1 : command.index("-Winvalid-pch") if "-Winvalid-pch" in command else -4]


def sources_in(file: Path) -> list[Path]:
    """The build compiles most files in batches, each of which is a generated file that includes them."""
    if not file.name.startswith("unity_"):
        return [file]
    return [Path(name).resolve() for name in re.findall(r'#include "(.*)"', file.read_text())]


def flags_by_file(build: Path) -> dict[Path, list[str]]:
    entries = json.loads((build / "compile_commands.json").read_text())
    return {file: flags_of(shlex.split(e["command"])) for e in entries for file in sources_in(Path(e["file"]))}


def grouped(files: list[Path], flags: dict[Path, list[str]]) -> list[Group]:
    groups: list[Group] = []
    for file in files:
        names = set(DECLARED_NAME.findall(file.read_text())) - {"fs", "beliefscope"}
        fitting = (g for g in groups if g.flags == flags[file] and len(g.files) < MOST_IN_GROUP and not g.names & names)
        group = next(fitting, None) or Group(flags[file])
        if not group.files:
            groups.append(group)
        group.files.append(file)
        group.names |= names
    return groups


def joined(files: list[Path]) -> str:
    includes: set[str] = set()
    lines = []
    for line in (line for file in files for line in file.read_text().splitlines()):
        if line not in includes:
            lines.append(line)
        if line.startswith("#include"):
            includes.add(line)
    return "\n".join(lines) + "\n"


def findings_in(file: Path, flags: list[str]) -> str:
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(file), "--", *flags, "-Werror"]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode != 0 else ""


def findings(files: list[Path], flags: list[str]) -> str:
    if len(files) == 1:
        return findings_in(files[0], flags)
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as whole:
        whole.write(joined(files))
        whole.flush()
        # One file's local name may hide another's private one. The compiler has checked each file for shadows.
        if not findings_in(Path(whole.name), [*flags, "-Wno-shadow"]):
            return ""
    half = len(files) // 2
    return findings(files[:half], flags) + findings(files[half:], flags)


def main() -> int:
    build, *names = sys.argv[1:]
    groups = grouped([Path(name).resolve() for name in names if name.endswith(".cpp")], flags_by_file(Path(build)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = "".join(pool.map(lambda group: findings(group.files, group.flags), groups))
    print(found, end="")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
