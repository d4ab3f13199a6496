# shellcheck shell=bash
# Runs checks, some side by side. A failed one does not stop the rest, so that one run shows
# everything that is wrong.

logs=$(mktemp -d)
started=()

# check COMMAND...
check() {
    local verdict=ok start=$SECONDS
    echo "== $*" >&2
    "$@" || verdict=FAILED
    printf '%-6s %4d s  %s\n' $verdict $((SECONDS - start)) "$*" >>"$logs/verdicts"
}

# in_background COMMAND...: its output is held back until `finish`.
in_background() {
    set -m # A process group of its own, so that its children can be stopped with it.
    "$@" </dev/null &>"$logs/${#started[@]}" &
    started+=($!)
    set +m
}

finish() {
    local job
    for job in "${!started[@]}"; do
        wait "${started[job]}" || echo "FAILED in the background" >>"$logs/verdicts"
        cat "$logs/$job" >&2
    done
    started=()
}

# conclude MESSAGE: lists the checks, and fails if any did.
conclude() {
    finish
    cat "$logs/verdicts" >&2
    if grep -q ^FAILED "$logs/verdicts"; then exit 1; fi
    echo "$1" >&2
}

stop_checks() {
    local job
    for job in "${!started[@]}"; do
        kill -- "-${started[job]}" 2>/dev/null || true
    done
    rm -rf "$logs"
}
trap stop_checks EXIT
