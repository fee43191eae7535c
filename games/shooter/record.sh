#!/bin/bash
# Makes again all that comes from the autopilot's play: demo.twr, the tests' long run, and the pictures in
# the docs. Run it after a change to the rules, the art, or the layout of the engine's state.
set -euo pipefail
cd "$(dirname "$0")/../.."
cmake --preset optimised >/dev/null
cmake --build build/optimised --target shooter shooter_pilot
bin=build/optimised/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

partner=()

# play SEED TICKS FLAG...
play() {
    { "$bin/shooter_pilot" "$1" "$2"; printf '%s\n' "${partner[@]}"; } >"$work/keys.txt"
    "$bin/shooter" --headless --seed "$1" --ticks "$2" --input "$work/keys.txt" "${@:3}"
}

# photograph SEED TICK NAME
photograph() {
    play "$1" "$2" --screenshot "$work/picture.png"
    convert "$work/picture.png" -sample 960x540 -strip "docs/images/shooter_$3.png"
}

"$bin/shooter_pilot" 2 36000 33000 >tests/games/shooter_long_run.txt
play 2 4520 --record games/shooter/demo.twr
photograph 2 4520 boss
photograph 2 14000 nova
photograph 2 115 title
partner=('4380 down n' '4385 down j' '4450 up j' '4440 down i' '4452 up i')
photograph 2 4530 pair
