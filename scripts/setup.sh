# shellcheck shell=bash
# Set-up shared by the scripts in this folder. Each step is skipped if its work is done.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
caches=${XDG_CACHE_HOME:-${HOME:-}/.cache}
window_packages=(libgl1 libfontconfig1 libfreetype6 libxrender1)

# Where rustup puts cargo; a shell that was open during its installation does not know yet.
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

# Or each of the hundreds of programs that the tests start would compile its modules anew.
unset PYTHONDONTWRITEBYTECODE

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }
have() { command -v "$1" >/dev/null; }

need_debian_packages() {
    [[ $OSTYPE == linux* ]] && have dpkg-query || return 0
    # Scripts that run side by side take turns, as apt would refuse the second.
    local package missing=()
    local apt=(flock "$root/scripts/setup.sh" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local advice="system packages are missing. Run: sudo apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        sudo -n true 2>/dev/null || fail "$advice"
        apt=(sudo -n "${apt[@]}")
    fi
    say "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 || fail "$advice"
}

# Ubuntu has no such packages, but its CI machines come with both programs.
need_browser() { have chromedriver || need_debian_packages chromium chromium-driver; }

need_compilers() {
    have cargo || fail "cargo is missing. Install Rust from https://rustup.rs"
    have cc || fail "cc, which Rust links with, is missing. Install gcc or clang" \
        "(Debian: build-essential; macOS: xcode-select --install)"
}

is_recent_python() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

# need_venv [PYTHON]: makes $venv, from that Python or else from any recent one.
need_venv() {
    is_recent_python "$venv/bin/python" && [[ -x $venv/bin/pip ]] && return
    local python
    (($#)) || set -- python3 python3.{15,14,13,12,11} python
    for python; do
        is_recent_python "$python" || continue
        say "Creating $venv"
        "$python" -m venv --clear "$venv" >&2 ||
            fail "$python could not create a virtual environment (Debian: install python3-venv)"
        return
    done
    fail "Python 3.11 or newer is missing. Install it from https://www.python.org/downloads/"
}

# from_conda_forge FOLDER ARGUMENTS...
from_conda_forge() {
    local folder=$1
    shift
    [[ -f $folder/complete ]] && return
    have micromamba || fail "micromamba is missing, and is needed to install $*." \
        "See https://mamba.readthedocs.io"
    say "Installing $* from conda-forge"
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels -c conda-forge "$@" >&2 ||
        fail "micromamba could not install $*"
    touch "$folder/complete"
}

# need_rust_for TARGET
need_rust_for() {
    local version=1.95 folder=$caches/penrose-rust part
    local lib=$folder/lib/rustlib
    [[ -d $(rustc --print target-libdir --target "$1") ]] && return
    [[ ! -d $lib/$1 ]] && timeout 300 rustup target add "$1" &>/dev/null && return

    # Without rustup's build of the standard library, it is compiled from source.
    from_conda_forge "$folder" --no-deps {rust,rust-src,rust-std-x86_64-unknown-linux-gnu}=$version
    export PATH=$folder/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
    mkdir -p "$lib/$1/lib"
    [[ $1 == *-windows-gnu ]] || return 0
    for part in rsbegin rsend; do
        rustc --target "$1" --emit=obj -o "$lib/$1/lib/$part.o" \
            "$lib/src/rust/library/rtstartup/$part.rs"
    done
}

# is_unchanged STEP FINGERPRINT: whether the function FINGERPRINT prints what it printed after that
# step last succeeded.
is_unchanged() { [[ -f $venv/$1.stamp && $(<"$venv/$1.stamp") == "$("$2")" ]]; }

# unless_unchanged STEP FINGERPRINT COMMAND...
unless_unchanged() {
    is_unchanged "$1" "$2" && return
    "${@:3}" >&2
    "$2" >"$venv/$1.stamp"
}

pyproject_fingerprint() { cksum "$root/pyproject.toml"; }

# The built module counts too, so that a deleted one or one of another profile gets replaced.
build_fingerprint() {
    find "$root"/{Cargo.toml,Cargo.lock,pyproject.toml,rust,python} -name fuzz -prune -o -type f \
        \( -name '*.rs' -o -name '*.toml' -o -name '*.lock' -o -name '*.so' \) \
        -exec cksum {} + | sort | cksum
}

# Python compiles the few modules that it imports sooner than pip compiles them all.
pip_install() {
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile "$@"
}

# install_listed TABLE KEY: installs one list of requirements from pyproject.toml.
install_listed() {
    say "Installing the Python packages in $1.$2"
    "$venv/bin/python" -c '
import sys, tomllib
print(*tomllib.load(sys.stdin.buffer)[sys.argv[1]][sys.argv[2]], sep="\n")
' "$1" "$2" <"$root/pyproject.toml" >"$venv/requirements.txt"
    pip_install -r "$venv/requirements.txt" || fail "pip could not install $1.$2"
}

# need_listed TABLE KEY
need_listed() { unless_unchanged "$2" pyproject_fingerprint install_listed "$1" "$2"; }

need_dev_tools() { need_listed dependency-groups dev; }

# The editable wheel only points to python/, where maturin puts the extension. The extension suits
# every Python, so one build serves every virtual environment.
editable=$venv/editable

install_editable() {
    need_listed project dependencies
    pip_install --force-reinstall --no-deps "$editable"/*.whl
}

# build PROFILE
build() {
    need_compilers
    need_listed build-system requires
    say "Building the Rust core, which takes a few minutes the first time"
    rm -rf "$editable"
    mkdir "$editable"
    (
        cd "$root" || exit
        PATH=$venv/bin:$PATH MATURIN_PEP517_ARGS="--quiet --profile $1" \
            python -c 'import maturin, sys; maturin.build_editable(sys.argv[1])' "$editable"
    ) >/dev/null || fail "the build failed"
    install_editable
}

need_build() { unless_unchanged release-build build_fingerprint build release; }

need_any_build() {
    is_unchanged release-build build_fingerprint ||
        unless_unchanged quick-build build_fingerprint build quick
}

# use_python VERSION: changes $venv to one of that Python, which runs the build that was just made.
use_python() {
    local python=python$1 folder=$caches/penrose-python-$1
    if ! is_recent_python "$python"; then
        from_conda_forge "$folder" "python=$1"
        python=$folder/bin/python
    fi
    venv=$venv/python-$1
    need_venv "$python"
    need_dev_tools
    unless_unchanged editable pyproject_fingerprint install_editable
}
