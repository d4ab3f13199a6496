# shellcheck shell=bash
# What scripts/check-windows needs: Wine, a Windows Python, and a Rust that builds for it.
# All of it is kept in $cache, and each step is skipped if its work is done.

source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

cache=$caches/penrose-check-windows
target=x86_64-pc-windows-gnu
windows_python=$cache/python
# Only maturin and pip are run from here. The stamps of finished steps are here too.
venv=$cache/tools

export WINEPREFIX=$cache/wine WINEDEBUG=-all
# NumPy needs Python's own ucrtbase, and Wine's programs need Wine's. The rest asks no questions.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"

need_programs() {
    need_compilers
    need_debian_packages "${window_packages[@]}" libgl1-mesa-dri fonts-dejavu-core \
        wine wine64 gcc-mingw-w64-x86-64-win32 rsync xvfb xauth x11-utils
    local program
    for program in wine wineserver x86_64-w64-mingw32-gcc rsync xvfb-run xprop flock; do
        have "$program" || fail "$program is missing"
    done
}

# on_windows SECONDS PROGRAM ARGUMENTS...: through pipes, as Wine's Python cannot use files.
on_windows() {
    local seconds=$1
    shift
    # Wine is stopped afterward, as any process left behind would keep the pipe open.
    (
        trap stop_wine EXIT
        true | timeout --verbose --foreground --kill-after 10 "$seconds" wine "$@" 2>&1
    ) | cat
}

stop_wine() {
    timeout 30 wineserver --kill &>/dev/null || true
    timeout 30 wineserver --wait || true
    # A process that was just starting outlives its server, and waits for it for ever.
    local process
    for process in /proc/[0-9]*; do
        if grep -qsxzF "WINEPREFIX=$WINEPREFIX" "$process/environ" &&
            [[ $(readlink "$process/exe") =~ /wine(64)?(-preloader)?$ ]]; then
            kill -KILL "${process#/proc/}" 2>/dev/null || true
        fi
    done
}

wine_fingerprint() { wine --version 2>/dev/null; ls "$WINEPREFIX/system.reg" 2>&1; }

set_up_wine() {
    say "Setting up Wine"
    rm -rf "$WINEPREFIX"
    on_windows 300 wineboot --init
    on_windows 60 reg add 'HKCU\Software\Wine' /v Version /d win10 /f
    local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $random ]] ||
        x86_64-w64-mingw32-gcc -shared -o "$random" "$root/scripts/windows/random.c" -ladvapi32
}

need_wine() {
    stop_wine
    mkdir -p "$venv"
    unless_unchanged wine wine_fingerprint set_up_wine
}

windows_requirements() {
    "$venv/bin/python" -c '
import sys, tomllib
tables = tomllib.load(sys.stdin.buffer)
wanted = tables["project"]["dependencies"] + tables["dependency-groups"]["dev"]
tools = ("build", "datasets", "import-linter", "mypy", "pandas", "reasoning-gym", "ruff", "types-")
print(*(line for line in wanted if not line.startswith(tools)), sep="\n")
' <"$root/pyproject.toml"
}

packages_fingerprint() {
    windows_requirements && declare -f install_windows_packages && date -r "$windows_python/complete" +%s
}

install_windows_packages() {
    say "Installing the Python packages for Windows"
    windows_requirements >"$venv/requirements.txt"
    # micromamba puts pip where Linux would, in a folder that Windows cannot tell from Lib.
    rm -rf "${windows_python:?}"/{lib,Lib/site-packages}
    # pip reads a requirement's conditions as on Linux, and so would miss cffi and colorama.
    pip_install --target "$windows_python/Lib/site-packages" --platform win_amd64 \
        --python-version 3.11 --only-binary :all: -r "$venv/requirements.txt" cffi colorama pip ||
        fail "pip could not install the packages for Windows"
}

need_windows_python() {
    from_conda_forge "$windows_python" --platform win-64 python=3.11
    unless_unchanged windows-packages packages_fingerprint install_windows_packages
}

build_wheel() {
    need_listed build-system requires
    need_rust_for $target
    say "Building the Windows wheel, which takes a few minutes the first time"
    # Cargo goes by dates, which say nothing across checkouts. The copy's dates go by content.
    rsync --recursive --checksum --delete --exclude={target,corpus,artifacts,__pycache__,'*.so','*.pyd'} \
        "$root"/{Cargo.toml,Cargo.lock,pyproject.toml,README.md,LICENSE,rust,python} "$cache/source"
    rm -rf "$cache/dist"
    (
        cd "$cache/source" || exit
        unset PYO3_PYTHON
        CARGO_TARGET_DIR=$cache/target PYO3_CROSS_LIB_DIR=$windows_python/libs \
            "$venv/bin/maturin" build --quiet --locked --profile dev --target $target \
            --out "$cache/dist"
    ) || fail "the build failed"
}

# By Windows' own pip, which makes the .exe files of the commands.
install_wheel() {
    rm -rf "$windows_python"/{Lib/site-packages,Scripts}/?enrose*
    on_windows 300 "$windows_python/python.exe" -m pip install --quiet --no-index --no-deps \
        --disable-pip-version-check --no-compile --no-warn-script-location \
        "Z:$(echo "$cache"/dist/*.whl)" || fail "pip could not install the wheel under Wine"
}
