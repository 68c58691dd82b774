#!/usr/bin/env bash
# Makes the wheel, installs it in a fresh environment, and uses it from outside the checkout. $1 is a Python with torch.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

wheel=$(scripts/package --wheel "$scratch")
cd "$scratch"
"$1" -m venv fresh
fresh/bin/pip install --quiet "$wheel"
if fresh/bin/pip list 2>/dev/null | grep -i torch; then exit 1; fi
export XDG_CACHE_HOME=$scratch/cache XDG_STATE_HOME=$scratch/state XDG_DATA_HOME=$scratch/data
export XDG_CONFIG_HOME=$scratch/config QT_QPA_PLATFORM=offscreen QT_PLUGIN_PATH=/nowhere
unset BELIEFSCOPE_PROGRAM

# The program and its plug-ins load nothing of this system but the C and C++ libraries.
native=$(echo "$scratch"/fresh/lib/python3*/site-packages/beliefscope/native)
if {
    ldd "$native/bin/beliefscope"
    LD_LIBRARY_PATH=$native/lib/beliefscope ldd "$native"/plugins/*/*.so
} | grep -F '=>' | grep -vF "=> $native" | grep -vE 'lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+)\.so'; then exit 1; fi
ls "$native"/plugins/platforms/libq{xcb,wayland-generic}.so

fresh/bin/beliefscope analyze --demo fashion | grep accuracy
[[ $(fresh/bin/beliefscope doctor | grep -c "on CPU *works") == 2 ]]
fresh/bin/beliefscope render --view window --demo four-class --out window.png

# From here on, the environment borrows a torch, as a user would have their own.
"$1" -c 'import site; print(site.getsitepackages()[0])' >"$native/../../torch.pth"
XDG_CACHE_HOME= fresh/bin/pip install --quiet -r "$checkout/tests/install/requirements.txt"
fresh/bin/python -B "$checkout/tests/install/test_python.py"
PATH=$scratch/fresh/bin:$PATH jupyter-execute "$native/share/doc/beliefscope/examples/notebook.ipynb"
