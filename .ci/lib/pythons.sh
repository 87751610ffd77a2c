# shellcheck shell=bash disable=SC2154
# Interpreters for the wheels that this machine's own Python cannot load. They stay in $target/tools.

# private_apt ARCH ARGUMENT...: apt-get for that architecture, with its state in the current folder.
private_apt() {
    mkdir -p {lists,archives}/partial
    apt-get -qq -o APT::Architecture="$1" -o APT::Architectures="$1" -o APT::Sandbox::User=root \
        -o Dir::State="$PWD" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD" "${@:2}"
}

# unpack FOLDER ARCH PACKAGE...: Debian's packages and all that they need, unless the folder is there.
unpack() (
    [[ ! -d $1 ]] || exit 0
    rm -rf "$1.partial" && mkdir -p "$1.partial" && cd "$1.partial" || exit
    private_apt "$2" update
    private_apt "$2" install --yes --download-only --no-install-recommends "${@:3}"
    for package in archives/*.deb; do dpkg-deb --extract "$package" root; done
    mv root "$1"
    rm -rf "$1.partial"
)

# glibc_aarch64_python: sets `python` to a command that runs Debian's.
glibc_aarch64_python() {
    local root=$target/tools/python-arm64
    unpack "$root" arm64 python3-minimal libpython3-stdlib
    python=(qemu-aarch64 -L "$root" "$root/usr/bin/python3")
}

# musl_python ARCH: the same on Debian's musl. Nobody packages that, so it is built from Debian's source.
musl_python() {
    local root=$target/tools/musl-$1 debian=amd64 emulator=()
    if [[ $1 == aarch64 ]]; then debian=arm64 emulator=(qemu-aarch64); fi
    unpack "$root" "$debian" musl-dev
    [[ -x $root/cpython/python ]] || build_python "$1" "$root"
    # shellcheck disable=SC2034
    python=(env PYTHONHOME="$root/cpython/home" "${emulator[@]}" "$root/lib/$1-linux-musl/libc.so" "$root/cpython/python")
}

# build_python ARCH ROOT: only the interpreter and its built-in modules, without optimisation.
build_python() (
    need make make
    need /usr/bin/python3.11 python3.11-minimal
    [[ $1 != aarch64 ]] || need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
    rm -rf "$2/cpython" && mkdir "$2/cpython" && cd "$2/cpython" || exit

    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >sources.list
    sources=(-o Dir::Etc::sourcelist="$PWD/sources.list" -o Dir::Etc::sourceparts=-)
    private_apt amd64 "${sources[@]}" update
    private_apt amd64 "${sources[@]}" source --download-only python3.11
    tar --extract --file python3.11_*.orig.tar.gz --strip-components 1

    libraries=$2/usr/lib/$1-linux-musl
    ln -sf "$2/lib/$1-linux-musl/libc.so" "$libraries/libc.so"
    sed -E "s#/usr/(lib|include)/$1#$2&#g" "$libraries/musl-gcc.specs" >specs
    ./configure --quiet --build x86_64-linux-gnu --host "$1-linux-musl" --disable-ipv6 --with-pkg-config=no \
        --with-build-python=/usr/bin/python3.11 CC="$1-linux-gnu-gcc -specs $PWD/specs" OPT=-O0 \
        AR="$1-linux-gnu-ar" READELF="$1-linux-gnu-readelf" ac_cv_file__dev_ptmx=no ac_cv_file__dev_ptc=no
    make --quiet --jobs "$(nproc)" python
    mkdir -p home/lib/python3.11/lib-dynload
    cp -r Lib/* home/lib/python3.11
)
