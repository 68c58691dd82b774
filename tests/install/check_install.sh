#!/usr/bin/env bash
# Installs the build folder $1 elsewhere, moves that, and uses it from outside the checkout.
set -euo pipefail
build=$1
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache XDG_STATE_HOME=$scratch/state

cmake --install "$build" --prefix "$scratch/first" >/dev/null
prefix="$scratch/moved here"
mv "$scratch/first" "$prefix"
cd "$scratch"
program=$prefix/bin/beliefscope

if readelf -d "$program" "$prefix/lib/libbeliefscope.so" | grep -F -e "$build" -e "$checkout"; then exit 1; fi
if grep -rlF "$checkout" "$prefix/lib/cmake" "$prefix/share"; then exit 1; fi
[[ ! -d $prefix/lib/beliefscope ]] || ldd "$program" | grep libtorch_cpu | grep -F "$prefix"
desktop-file-validate "$prefix/share/applications/beliefscope.desktop"
test -s "$prefix/share/icons/hicolor/scalable/apps/beliefscope.svg"
grep -qF '*.beliefscope' "$prefix/share/mime/packages/beliefscope.xml"

"$program" analyze --demo fashion --out results | grep accuracy
[[ $("$program" doctor | grep -c "on CPU *works") == 2 ]]
"$program" render --view window --lesson butterfly --out lesson.png
"$program" render --view map --demo four-class --out map.png
"$program" analyze --data results/outputs.npz --method energy | grep '2000 samples'

cmake -S "$prefix/share/doc/beliefscope/examples/own_program" -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build example >/dev/null
example/own_program | cut -d, -f1 | diff - <(printf '%s\n' 'one of cat' 'one of cat dog' 'unknown')

# The library needs none of the program's large libraries.
if ldd "$prefix/lib/libbeliefscope.so" | grep -E 'Qt|torch|opencv|openvino'; then exit 1; fi
"$program" analyze --data results/outputs.npz --reject 0.1 --save-fit fit.npz >/dev/null
# No image has equal logits and no features at all.
[[ $(yes 0 | example/saved_fit fit.npz) == 'ask a person:'* ]]
