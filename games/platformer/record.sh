#!/bin/bash
# Makes again all that comes from the pilot's play: the tests' long run, demo.twr, and the pictures in the docs.
# Run it after a change to the rules, the levels, the art, or the layout of the engine's state.
set -euo pipefail
cd "$(dirname "$0")/../.."
cmake --preset optimised >/dev/null
cmake --build build/optimised --target platformer platformer_pilot
bin=build/optimised/bin
long_run=tests/games/platformer_long_run.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$bin/platformer_pilot" games/platformer/assets >"$work/keys.txt" || { grep '^#' "$work/keys.txt"; exit 1; }
cp "$work/keys.txt" "$long_run"

# play TICKS FLAG...
play() {
    "$bin/platformer" --headless --seed 1 --ticks "$1" --input "$long_run" "${@:2}"
}

# before_beacon LEVEL TICKS prints the tick that long before the level ends.
before_beacon() {
    echo $(($(sed -n "s/^# tick \([0-9]*\): level $1 .*/\1/p" "$long_run") - $2))
}

play "$(before_beacon 1 300)" --record games/platformer/demo.twr
play 90 --screenshot "$work/title.png"
convert "$work/title.png" -sample 768x432 -strip docs/images/platformer_title.png
for level in 1 2 3 4; do
    play "$(before_beacon "$level" 700)" --screenshot "$work/level$level.png"
done
convert \( "$work"/level[12].png +append \) \( "$work"/level[34].png +append \) -append -sample 1536x864 -strip \
    docs/images/platformer_levels.png
