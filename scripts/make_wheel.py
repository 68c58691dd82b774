"""Packs the Python package, the built program and every library that it needs into a wheel, and prints its path.

    make_wheel.py BUILD-FOLDER OUTPUT-FOLDER

The program finds the libraries by its RPATH, which also serves the plug-ins that it loads.
"""

import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import tomllib

ROOT = Path(__file__).parents[1]
# Every Linux has these, and they must match its kernel and its graphics drivers.
OF_THE_SYSTEM = re.compile(r"lib(c|m|mvec|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+)\.so|ld-linux")
PLUGINS = [
    "iconengines/*",
    "imageformats/*",
    "platforminputcontexts/*",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland*.so",
    "platforms/libqxcb.so",
    "wayland-decoration-client/*",
    "wayland-shell-integration/libxdg-shell.so",
]
FONTS = [f"opentype/inter/Inter-{weight}.otf" for weight in ("Regular", "Medium", "SemiBold", "Bold", "Italic")]
FONTS.append("truetype/dejavu/DejaVuSans.ttf")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def copied(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    return source


def add_system_files(native: Path) -> set[Path]:
    """Copies Qt's plug-ins, the fonts and the system's libraries. Returns where they came from."""
    folder = Path(output_of("qmake6", "-query", "QT_INSTALL_PLUGINS").strip())
    plugins = [file for pattern in PLUGINS for file in folder.glob(pattern)]
    sources = {copied(file, native / "plugins" / file.relative_to(folder)) for file in plugins}
    (native / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = plugins\n")
    for font in FONTS:
        sources.add(copied(Path("/usr/share/fonts", font), native / "share/beliefscope/fonts" / Path(font).name))
    for name, path in re.findall(r"(\S+) => (/.+) \(", output_of("ldd", native / "bin/beliefscope", *plugins)):
        target = native / "lib/beliefscope" / name
        if not OF_THE_SYSTEM.match(name) and not target.exists():
            sources.add(copied(Path(path), target))
    return sources


def add_licences(sources: set[Path], build: Path, folder: Path) -> None:
    copied(ROOT / "LICENSE", folder / "LICENSE")
    owners = output_of("dpkg-query", "-S", *{f"*/{source.resolve().name}" for source in sources})
    for package in set(re.findall(r"^([a-z0-9][^:, ]+)[:,]", owners, re.MULTILINE)):
        if (notice := Path("/usr/share/doc", package, "copyright")).exists():
            copied(notice, folder / package / "copyright")
    # The engines come from wheels of their own.
    for root in re.findall(r"^(?:LIBTORCH|OPENVINO)_ROOT:\w+=(.+)", (build / "CMakeCache.txt").read_text(), re.M):
        for notice in Path(root).parent.glob("*.dist-info/**/*"):
            wheel = notice.relative_to(Path(root).parent).parts[0].removesuffix(".dist-info")
            if notice.is_file() and re.match("LICEN|NOTICE", notice.name.upper()):
                copied(notice, folder / wheel / notice.name)


def newest_glibc(native: Path) -> str:
    """Returns the release of the C library that the files need, such as 2_36."""
    needs = output_of("readelf", "--version-info", native / "bin/beliefscope", *native.glob("**/*.so*"))
    return f"2_{max(map(int, re.findall(r'Name: GLIBC_2[.]([0-9]+)', needs)))}"


def write_metadata(folder: Path, project: dict[str, str], tag: str) -> None:
    fields = {"Metadata-Version": "2.1", "Name": project["name"], "Version": project["version"]}
    fields |= {"Summary": project["description"], "License": project["license"]}
    fields |= {"Requires-Python": project["requires-python"], "Description-Content-Type": "text/markdown"}
    lines = [f"{key}: {value}" for key, value in fields.items()]
    lines += [f"Requires-Dist: {name}" for name in project["dependencies"]]
    (folder / "METADATA").write_text("\n".join([*lines, "", (ROOT / "README.md").read_text()]))
    (folder / "WHEEL").write_text(f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n")
    (folder / "entry_points.txt").write_text("[console_scripts]\nbeliefscope = beliefscope_command:main\n")


def make_wheel(build: Path, out: Path, staging: Path) -> Path:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    project["version"] = output_of(build / "bin/beliefscope", "--version").split()[-1]
    shutil.copytree(ROOT / "python", staging, ignore=shutil.ignore_patterns("__pycache__"))
    native = staging / "beliefscope/native"
    output_of("cmake", "--install", build, "--prefix", native)
    # The desktop's files and the C++ library belong to the Debian package.
    for unused in ("include", "lib/cmake", "share/applications", "share/icons", "share/mime"):
        shutil.rmtree(native / unused)
    for library in native.glob("lib/libbeliefscope*"):
        library.unlink()
    information = staging / f"beliefscope-{project['version']}.dist-info"
    add_licences(add_system_files(native), build, information / "licenses")
    tag = f"py3-none-manylinux_{newest_glibc(native)}_{platform.machine()}"
    write_metadata(information, project, tag)
    out.mkdir(parents=True, exist_ok=True)
    output_of(sys.executable, "-m", "wheel", "pack", staging, "--dest-dir", out)
    return out / f"beliefscope-{project['version']}-{tag}.whl"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(make_wheel(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch) / "wheel"))
