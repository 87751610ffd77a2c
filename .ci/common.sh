# shellcheck shell=bash
# What the steps share. Each step sources this file first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export CARGO_INCREMENTAL=0
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# need COMMAND PACKAGE: installs the Debian package unless the command is there.
need() {
    command -v "$1" >/dev/null && return
    local apt=(apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "$2"
}

# can_run BACKEND: whether this processor can. If not, says that the backend is skipped.
can_run() {
    local flag
    case $1 in
        adx) flag=adx ;;
        ifma) flag=avx512ifma ;;
        *) return 0 ;;
    esac
    grep -qw "$flag" /proc/cpuinfo && return
    echo "SKIPPED: the $1 backend, as this processor lacks $flag"
    return 1
}

# best_backend: the one that a plain build must choose on this processor.
best_backend() {
    local backend
    for backend in ifma adx portable; do
        can_run "$backend" >/dev/null && break
    done
    echo "$backend"
}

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

# force BACKEND: the flag that sets the ceiling.
force() {
    echo "--cfg=oddcurve_backend=\"$1\""
}

# flags_for BACKEND: the flags of that backend's run. One of the runs covers the small tables.
flags_for() {
    force "$1" | tr -d '\n'
    if [[ $1 == portable32 ]]; then echo ' --cfg=oddcurve_tables="small"'; fi
}

backends=(portable32 portable adx ifma-model ifma)
