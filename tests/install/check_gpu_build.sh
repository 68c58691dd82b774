#!/usr/bin/env bash
# Checks which PyTorch ./run would install for each driver and card. The stand-in driver must be on LD_LIBRARY_PATH.
# Nothing is downloaded.
set -euo pipefail
source scripts/setup.sh

pip_install() {
    echo "pip ${1##*/} ${*:2};"
    [[ -z ${OFFLINE:-} || $* != *--index-url* ]]
}

# expect CUDA CAPABILITY PATTERN
expect() {
    local said
    said=$(export STAND_IN_GPU_CUDA=$1 STAND_IN_GPU_CAPABILITY=$2 && install_libtorch 2>&1 && echo "root $LIBTORCH_ROOT")
    [[ ${said//$'\n'/ } =~ $3 ]] || { echo "CUDA $1 and capability $2 gave: $said"; exit 1; }
}

small='pip torch-2.11.0 --no-deps [^;]*;'
from_pytorch() { echo "^pip torch-2.11.0-$1 --index-url https://download.pytorch.org/whl/$1 torch==2.11.0 [^;]*; root .*-$1/"; }

expect 13000 86 "^$small pip torch-2.11.0 torch==2.11.0; root .*/torch-2.11.0/"
expect 12020 86 "$(from_pytorch cu126)"  # Debian 12's driver 535
expect 12040 89 "$(from_pytorch cu126)"  # Debian 13's driver 550
expect 12080 120 "$(from_pytorch cu128)" # an RTX 5090 with driver 570
expect 13000 61 "$(from_pytorch cu126)"  # a GTX 1080
expect 12080 70 "$(from_pytorch cu126)"  # a V100
expect 11040 75 "on the CPU, because the Stand-in GPU needs NVIDIA driver 525 or later.* $small root"
expect 12040 120 "needs NVIDIA driver 570 or later, and this one is for CUDA 12.4 $small root"
expect 11040 35 "no build of PyTorch 2.11 runs on the Stand-in GPU .compute capability 3.5. $small root"
OFFLINE=1 expect 12020 86 "cu126 build could not be fetched.* $small root .*/torch-2.11.0/"
