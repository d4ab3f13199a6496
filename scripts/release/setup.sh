# shellcheck shell=bash
# What the scripts that build a release share. They run on Linux, macOS and Windows' Git Bash.

source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

release=$caches/penrose-release
oldest_glibc=2.28
# conda-forge's Python runs on old systems, and comes with the licenses of its libraries.
release_python=$release/python/bin/python
[[ $OSTYPE != msys* && $OSTYPE != cygwin* ]] || release_python=$release/python/python.exe

release_pip() {
    "$release_python" -m pip --quiet --disable-pip-version-check install --root-user-action ignore "$@"
}

release_requirements() {
    "$release_python" -c '
import sys, tomllib
tables = tomllib.load(sys.stdin.buffer)
print(*tables["build-system"]["requires"], *tables["dependency-groups"]["release"], sep="\n")
' <"$root/pyproject.toml"
}

need_release_tools() {
    have cargo || fail "cargo is missing. Install Rust from https://rustup.rs"
    from_conda_forge "$release/python" python=3.11 pip
    release_requirements >"$release/requirements.txt"
    release_pip -r "$release/requirements.txt" >&2 || fail "pip could not install the release tools"
}

own_target() { rustc --print host-tuple; }

# pip_install_for PLATFORM FOLDER REQUIREMENTS...: for a Python that cannot run here by itself.
pip_install_for() {
    release_pip --platform "$1" --target "$2" --only-binary :all: --no-compile "${@:3}" >&2 ||
        fail "pip could not install the packages for $1"
}
