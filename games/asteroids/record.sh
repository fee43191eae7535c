#!/bin/bash
# Makes again all that comes from the bot's play: demo.twr, the tests' long run, and the pictures in the
# docs. Run it after a change to the rules, the art, or the layout of the engine's state.
set -euo pipefail
cd "$(dirname "$0")/../.."
cmake --preset optimised >/dev/null
cmake --build build/optimised --target asteroids asteroids_pilot
bin=build/optimised/bin
long_run=tests/games/asteroids_long_run.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

input=$long_run

# play TICKS FLAG...
play() {
    "$bin/asteroids" --headless --seed 2 --ticks "$1" --input "$input" "${@:2}"
}

# photograph TICK NAME
photograph() {
    play "$1" --screenshot "$work/picture.png"
    convert "$work/picture.png" -quality 88 -strip "docs/images/asteroids_$2.jpg"
}

"$bin/asteroids_pilot" 2 36000 33000 >"$long_run"
play 8400 --record games/asteroids/demo.twr
photograph 8400 play
photograph 130 menu

# Three more drop in, and fly off with their guns going.
input=$work/team.txt
printf '%s\n' '8200 down n' '8200 down j' '8215 up j' '8215 down i' '8205 pad 2 a 1' '8205 pad 2 leftx 1' \
    '8220 pad 2 lefttrigger 1' '8210 pad 3 a 1' '8210 pad 3 lefty 1' '8330 pad 3 b 1' | cat "$long_run" - >"$input"
photograph 8370 team
