#!/usr/bin/env bash
# Sourced by a script that runs suites of tests. It lists their names in `all`, and defines `run_suite NAME`.
# shellcheck disable=SC2154 # That is `all`.

check_suite_names() {
    local suite
    for suite in "$@"; do
        if [[ " ${all[*]} " != *" $suite "* ]]; then
            sed -n 's/^# usage/usage/p' "$0" >&2
            exit 2
        fi
    done
}

# Stops at the first command that fails. Never call it as a condition, where bash would ignore -e.
run_strictly() {
    (
        set -e
        "$@"
    )
}

# Runs those that are named, or all, and goes on after a failure. Status 77 comes only from scripts/download.
run_suites() {
    local suite started outcome summary=() failed=0
    for suite in "${@:-${all[@]}}"; do
        echo "== Suite: $suite"
        started=$SECONDS
        run_suite "$suite"
        case $? in
        0) outcome=passed ;;
        77) outcome="SKIPPED, because a registry could not be reached," ;;
        *) outcome=FAILED failed=1 ;;
        esac
        summary+=("$suite: $outcome in $((SECONDS - started)) s")
    done
    printf '%s\n' "${summary[@]}"
    return $failed
}
