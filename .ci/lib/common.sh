# shellcheck shell=bash
# What the steps share. Each step sources this file first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

export CARGO_INCREMENTAL=0
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# need COMMAND_OR_FILE PACKAGE: installs the Debian package unless that is there.
need() {
    if [[ $1 == /* && -e $1 ]] || command -v "$1" >/dev/null; then return; fi
    local apt=(apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    # Steps run side by side, and apt serves one at a time.
    flock .ci "${apt[@]}" update
    flock .ci "${apt[@]}" install -y --no-install-recommends "$2"
}

# use_rust VERSION [COMPONENT...]: puts that Rust first on the path, from rustup where it works.
use_rust() {
    use_rustup "$@" || use_conda_rust "$@"
}

# Fails soon if rustup cannot download, and at once if conda-forge has had to serve this version.
use_rustup() {
    [[ ! -x $target/tools/rust-$1/bin/rustc ]] && command -v rustup >/dev/null || return 1
    local settings=(RUSTUP_AUTO_INSTALL=0 RUSTUP_DOWNLOAD_TIMEOUT=10 RUSTUP_MAX_RETRIES=0 RUST_BACKTRACE=0)
    local rustup=(flock .ci env "${settings[@]}" rustup)
    # Installing asks the server even if the toolchain is there.
    "${rustup[@]}" run "$1" rustc --version &>/dev/null ||
        "${rustup[@]}" toolchain install "$1" --profile minimal --no-self-update || return
    "${rustup[@]}" component add --toolchain "$1" clippy rustfmt "${@:2}" || return
    PATH=$(rustup run "$1" rustc --print sysroot)/bin:$PATH
}

# conda-forge's packages have the names of rustup's components.
use_conda_rust() {
    local prefix=$target/tools/rust-$1 packages=(rust "rust-std-$(uname -m)-unknown-linux-gnu" "${@:2}")
    # The lock covers the test too, as another step may be halfway through the same install.
    {
        flock 9
        if [[ ! -x $prefix/bin/rustc ]]; then
            echo "Taking Rust $1 from conda-forge, as rustup cannot provide it."
            micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge --no-deps \
                "${packages[@]/%/=$1}"
        fi
    } 9<.ci
    PATH=$prefix/bin:$PATH
}

# use_python NAME REQUIREMENTS: puts an environment with those packages first on the path.
use_python() {
    local prefix=$target/tools/python-$1
    [[ -d $prefix ]] || python3 -m venv "$prefix"
    PATH=$prefix/bin:$PATH
    pip install --quiet --disable-pip-version-check --no-compile --requirement "$2"
}

# The Cortex-M budgets hold for one compiler, so those steps bring their own.
use_thumb_rust() {
    local version=1.95.0 targets=(thumbv{6m,7m,7em,8m.main}-none-eabi riscv32i{,mc,mac}-unknown-none-elf)
    if use_rustup "$version" "${targets[@]/#/rust-std-}"; then return; fi
    use_conda_rust "$version" rust-src
    flock .ci/lib .ci/lib/add-targets "${targets[@]}"
}

# Lets cargo build for AArch64 Linux, and run what it builds under QEMU. Programs are linked
# statically and at a fixed address, so that a trace's addresses are those of the file.
use_aarch64_rust() {
    # A folder of its own, or the other steps would leave rustup's toolchain for this one.
    local version=1.95.0 triple=aarch64-unknown-linux-gnu target=$target/tools/aarch64
    need qemu-aarch64 qemu-user
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
    need /usr/aarch64-linux-gnu/lib/libm.so libc6-dev-arm64-cross
    if ! use_rustup "$version" "rust-std-$triple"; then
        use_conda_rust "$version" rust-src
        flock .ci/lib .ci/lib/add-targets "$triple"
    fi
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="-Ctarget-feature=+crt-static -Crelocation-model=static"
}

# Builds $target/debug/oddcurve in the way that `cargo test` does, so that the two share the work.
build_command() {
    cargo test --locked --quiet --no-run --test command
}

# A line that starts with "SKIPPED: " is repeated in the last line of .ci/run.

# have_vectors: whether there is a folder of public vectors. If not, says that they are skipped.
have_vectors() {
    [[ ${ODDCURVE_VECTORS-} ]] && return
    echo "SKIPPED: the public vectors, as ODDCURVE_VECTORS is not set"
    return 1
}

# For the test harness: adds the library's tests of the public vectors, if there are any.
# shellcheck disable=SC2034
with_vectors=(${ODDCURVE_VECTORS:+--include-ignored})

# can_run BACKEND: whether this processor can. If not, says that the backend is skipped.
can_run() {
    local flag
    case $1 in
        adx | avx2) flag=adx ;;
        ifma) flag=avx512ifma ;;
        *) return 0 ;;
    esac
    grep -qw "$flag" /proc/cpuinfo && return
    echo "SKIPPED: the $1 backend, as this processor lacks $flag"
    return 1
}

# best_backend: the one that a plain build must choose on this processor. The kernel does not show
# whether vector units are narrow, as on Zen 1, so that leaves two to choose from.
best_backend() {
    if can_run ifma >/dev/null; then
        echo ifma
    elif can_run avx2 >/dev/null; then
        echo "avx2 adx"
    else
        echo portable
    fi
}

# Debug builds leave out the machines that this processor would not choose, and compile much sooner.
# Release builds have them all. A step that runs its programs elsewhere unsets this.
ODDCURVE_CI_PROCESSOR=$(best_backend | cut -d ' ' -f 1)
export ODDCURVE_CI_PROCESSOR

# cargo_with FLAGS ARGUMENT...: runs cargo with more compiler flags for this workspace's crates.
#
# RUSTFLAGS would rebuild every dependency for each set of flags. A wrapper leaves them shared, and
# cargo keeps the builds of each wrapper apart.
cargo_with() {
    local flags wrapper
    read -ra flags <<<"$1"
    wrapper=$target/wrappers/rustc${1//[^a-z0-9]/_}
    if [[ ! -x $wrapper ]]; then
        mkdir -p "$target/wrappers"
        printf '#!/usr/bin/env bash\nexec "$@" %s\n' "${flags[*]@Q}" >"$wrapper"
        chmod +x "$wrapper"
    fi
    RUSTC_WORKSPACE_WRAPPER=$wrapper cargo "${@:2}"
}

# For a step that tests something other than arithmetic: one backend compiles far sooner than three.
use_portable_backend() {
    export CARGO_CFG_ODDCURVE_BACKEND=portable
}

# force BACKEND: the flag that sets the ceiling.
force() {
    echo "--cfg=oddcurve_backend=\"$1\""
}

# flags_for BACKEND: the flags of that backend's run. One of the runs has a microcontroller's sizes.
flags_for() {
    force "$1" | tr -d '\n'
    if [[ $1 == portable32 ]]; then echo ' --cfg=oddcurve_tables="small" --cfg=oddcurve_profile="tiny"'; fi
}
