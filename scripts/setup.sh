# shellcheck shell=bash
# Set-up shared by the scripts in this folder. Each step is skipped if its work is done.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
window_packages=(libgl1 libfontconfig1 libfreetype6 libxrender1)

# Where rustup puts cargo; a shell that was open during its installation does not know yet.
PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }
have() { command -v "$1" >/dev/null; }

need_debian_packages() {
    [[ $OSTYPE == linux* ]] && have dpkg-query || return 0
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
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

need_compilers() {
    have cargo || fail "cargo is missing. Install Rust from https://rustup.rs"
    have cc || fail "cc, which Rust links with, is missing. Install gcc or clang" \
        "(Debian: build-essential; macOS: xcode-select --install)"
}

is_recent_python() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

need_venv() {
    is_recent_python "$venv/bin/python" && [[ -x $venv/bin/pip ]] && return
    local python
    for python in python3 python3.{14,13,12,11} python; do
        is_recent_python "$python" || continue
        say "Creating $venv"
        "$python" -m venv --clear "$venv" >&2 ||
            fail "$python could not create a virtual environment (Debian: install python3-venv)"
        return
    done
    fail "Python 3.11 or newer is missing. Install it from https://www.python.org/downloads/"
}

# unless_unchanged STAMP FINGERPRINT COMMAND...: runs COMMAND, unless the function FINGERPRINT
# prints what it printed after COMMAND last succeeded.
unless_unchanged() {
    local stamp=$venv/$1.stamp fingerprint=$2
    shift 2
    [[ -f $stamp && $(<"$stamp") == "$("$fingerprint")" ]] && return
    "$@" >&2
    "$fingerprint" >"$stamp"
}

pyproject_fingerprint() { cksum "$root/pyproject.toml"; }

# The built module counts too, so that a deleted one or a debug build gets replaced.
build_fingerprint() {
    find "$root"/{Cargo.toml,Cargo.lock,pyproject.toml,rust,python} -type f \
        \( -name '*.rs' -o -name '*.toml' -o -name '*.lock' -o -name '*.so' \) \
        -exec cksum {} + | sort | cksum
}

pip_install() { "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@"; }

# install_listed TABLE KEY: installs one list of requirements from pyproject.toml.
install_listed() {
    say "Installing the Python packages in $1.$2"
    "$venv/bin/python" -c '
import sys, tomllib
print(*tomllib.load(sys.stdin.buffer)[sys.argv[1]][sys.argv[2]], sep="\n")
' "$1" "$2" <"$root/pyproject.toml" >"$venv/requirements.txt"
    pip_install -r "$venv/requirements.txt" || fail "pip could not install $1.$2"
}

build() {
    need_compilers
    unless_unchanged build-tools pyproject_fingerprint install_listed build-system requires
    say "Building the Rust core, which takes a few minutes the first time"
    PATH=$venv/bin:$PATH pip_install --no-build-isolation --editable "$root" ||
        fail "the build failed"
}

need_build() { unless_unchanged build build_fingerprint build; }

need_dev_tools() {
    unless_unchanged dev-tools pyproject_fingerprint install_listed dependency-groups dev
}
