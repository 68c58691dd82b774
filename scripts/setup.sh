# Sourced by run, check and .ci/run. Each step does nothing, and needs no network, once it has been done.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Outside the checkout, so that clones share one LibTorch.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/beliefscope

torch_version=2.11.0
torchvision_version=0.26.0
openvino_version=2026.5.1
debian_packages=(
    g++ cmake ninja-build ccache pkgconf python3-venv xz-utils
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins qt6-wayland libgl-dev libqcustomplot-dev fonts-inter fonts-dejavu-core
    libopencv-core-dev libopencv-imgproc-dev libopencv-imgcodecs-dev
    libcli11-dev libeigen3-dev libfmt-dev libutfcpp-dev libzip-dev nlohmann-json3-dev
    libcsv-dev libexif-dev libhwy-dev libprotozero-dev libssl-dev libstb-dev libtiff-dev libutf8proc-dev libwebp-dev zlib1g-dev
)
test_packages=(catch2 desktop-file-utils dpkg-dev file util-linux)
lint_packages=(git clang-format clang-tidy libomp-dev)

say() { echo "beliefscope: $*" >&2; }

install_debian_packages() {
    if ! command -v apt-get >/dev/null; then
        say "there is no apt here, so these must be installed by other means: $*"
        return
    fi
    local installed package missing=() as_root=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# pip_install ENVIRONMENT PIP-ARGUMENT...
pip_install() {
    local environment=$1 stamp
    shift
    stamp=$environment/.installed-$(cksum <<<"$*" | cut -d' ' -f1)
    [[ -e $stamp ]] && return
    say "installing $* into $environment"
    [[ -x $environment/bin/pip ]] || PATH=/usr/bin:$PATH python3 -m venv "$environment" >&2
    "$environment/bin/pip" install --quiet "$@" >&2 || return
    touch "$stamp"
}

# package_in ENVIRONMENT NAME
package_in() {
    local found=("$1"/lib/python3*/site-packages/"$2")
    echo "${found[0]}"
}

install_libtorch() {
    local environment=$cache/torch-$torch_version fitting
    fitting=$(PATH=/usr/bin:$PATH python3 -B "$root/scripts/gpu_build.py")
    if [[ $fitting == cu12* ]]; then
        # PyPI has only the build for CUDA 13. Importing a model later needs a torchvision of the same build.
        if pip_install "$environment-$fitting" --index-url "https://download.pytorch.org/whl/$fitting" \
            "torch==$torch_version" "torchvision==$torchvision_version"; then
            LIBTORCH_ROOT=$(package_in "$environment-$fitting" torch)
            return
        fi
        say "models will run on the CPU, because PyTorch's $fitting build could not be fetched from download.pytorch.org"
    fi
    # libtorch_cpu links these two of the wheel's dependencies; the other 3.3 GB serve only a GPU.
    pip_install "$environment" --no-deps "torch==$torch_version" nvidia-cuda-runtime==13.0.96 nvidia-cuda-cupti==13.0.85
    [[ $fitting != cu130 ]] || pip_install "$environment" "torch==$torch_version"
    LIBTORCH_ROOT=$(package_in "$environment" torch)
}

install_openvino() {
    pip_install "$cache/openvino-$openvino_version" --no-deps "openvino==$openvino_version"
    OPENVINO_ROOT=$(package_in "$cache/openvino-$openvino_version" openvino)
}

install_dependencies() {
    install_debian_packages "${debian_packages[@]}"
    # Later releases of Debian and Ubuntu have Qt's SVG plug-ins in a package of their own.
    [[ $(dpkg-query -W -f '${Version}' qt6-svg-dev 2>/dev/null) < 6.6 ]] || install_debian_packages qt6-svg-plugins
    [[ -n ${LIBTORCH_ROOT:-} ]] || install_libtorch
    [[ -n ${OPENVINO_ROOT:-} ]] || install_openvino
}

# configure PRESET [ON|OFF], where the second says whether to build the tests
configure() {
    cmake -S "$root" --preset "$1" -DLIBTORCH_ROOT="$LIBTORCH_ROOT" -DOPENVINO_ROOT="$OPENVINO_ROOT" \
        -DBELIEFSCOPE_TESTS="${2:-ON}" --log-level=WARNING >&2
}

# is_configured_with VARIABLE
is_configured_with() { grep -qsxF "$1:PATH=${!1%/}" "$root/build/CMakeCache.txt"; }

# build TARGET
build() {
    local had=OFF tests=ON
    ! grep -qsxF BELIEFSCOPE_TESTS:BOOL=ON "$root/build/CMakeCache.txt" || had=ON
    # The program alone needs none of the tests' packages.
    if [[ $1 == all ]]; then install_debian_packages "${test_packages[@]}"; else tests=$had; fi
    # A new driver or card may have brought another LibTorch.
    [[ -e $root/build/build.ninja && $tests == "$had" ]] && is_configured_with LIBTORCH_ROOT &&
        is_configured_with OPENVINO_ROOT || configure default $tests
    # A source file with LibTorch's headers takes over a gigabyte to compile: no more jobs than cores.
    flock "$root/build" ninja -C "$root/build" -j "$(nproc)" "$1" | sed -u '/^ninja: \(Entering directory\|no work to do\)/d' >&2
}
