#!/bin/bash
# Runs the built shooter headless: shooter_runs.sh SHOOTER SHOOTER_PILOT
set -euo pipefail
shooter=$1
pilot=$2
here=$(cd "$(dirname "$0")" && pwd)
long_run=$here/shooter_long_run.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

the_long_run_is_current_and_has_a_boss_a_game_over_and_a_restart() {
    read -r seed ticks give_up < <(sed -n 's/^# Written by shooter_pilot //p' "$long_run")
    "$pilot" "$seed" "$ticks" "$give_up" | cmp - "$long_run" ||
        fail "the rules have changed: run games/shooter/record.sh"
    grep '^#' "$long_run" | tr '\n' ' ' | grep -q 'boss.*victory.*game over.*level 1, waves' ||
        fail "the long run lacks a boss, a game over or a restart"
    "$shooter" --headless --seed "$seed" --ticks "$ticks" --input "$long_run" --record long.twr
    "$shooter" --headless --replay long.twr
}

the_demo_replays_and_finds_every_asset() {
    "$shooter" --headless --replay "$here/../../games/shooter/demo.twr" --screenshot demo.png 2>errors.txt ||
        fail "$(cat errors.txt) (after a change to the rules, run games/shooter/record.sh)"
    [ ! -s errors.txt ] || fail "$(cat errors.txt)"
}

# Prints a checksum of the picture at tick $1, after starting a game and then the events in the other arguments.
picture_at() {
    printf '%s\n' '0 down enter' '1 up enter' "${@:2}" >events.txt
    rm -f picture.png
    "$shooter" --headless --seed 1 --ticks "$1" --input events.txt --screenshot picture.png >/dev/null
    cksum <picture.png
}

losing_focus_pauses_as_escape_does() {
    local playing paused unfocused
    playing=$(picture_at 200)
    paused=$(picture_at 100 '60 down escape')
    unfocused=$(picture_at 200 '60 focus lost')
    [[ $unfocused == "$paused" && $unfocused != "$playing" ]] || fail "losing focus did not pause"
}

a_pad_flies_and_fires_as_the_keyboard_does() {
    local idle keyboard pad
    idle=$(picture_at 100)
    keyboard=$(picture_at 100 '30 down right' '30 down z')
    pad=$(picture_at 100 '29 pad 0 connect' '30 pad 0 leftx 1' '30 pad 0 a 1')
    [[ $pad == "$keyboard" && $pad != "$idle" ]] || fail "the pad and the keyboard differ"
}

# Prints the scenes and whether each ship has flown up, after starting a game and then the events in the arguments.
flown_after() {
    printf '%s\n' '0 down enter' '1 up enter' "$@" >events.txt
    "$shooter" --headless --seed 1 --ticks 100 --input events.txt --print-state | python3 -c '
import json, sys
end = json.load(sys.stdin)
print(*(scene["name"] for scene in end["scenes"]),
      *(ship["has_joined"] and ship["position"]["y"] < 62 for ship in end["state"]["world"]["ships"]))'
}

a_second_player_joins_by_keys_by_a_second_pad_or_with_the_only_pad() {
    local expected='play False True'
    [[ $(flown_after '10 down n' '60 down i') == "$expected" ]] || fail "keys did not join"
    [[ $(flown_after '10 pad 1 start 1' '60 pad 1 lefty -1') == "$expected" ]] || fail "a second pad did not join"
    # In the pause menu, the row above the last. Start is still held when the pad changes hands.
    [[ $(flown_after '10 pad 0 start 1' '12 pad 0 start 0' '20 pad 0 dpup 1' '22 pad 0 dpup 0' \
        '30 pad 0 dpup 1' '32 pad 0 dpup 0' '40 pad 0 start 1' '60 pad 0 lefty -1') == "$expected" ]] ||
        fail "the only pad did not join"
}

the_long_run_is_current_and_has_a_boss_a_game_over_and_a_restart
the_demo_replays_and_finds_every_asset
losing_focus_pauses_as_escape_does
a_pad_flies_and_fires_as_the_keyboard_does
a_second_player_joins_by_keys_by_a_second_pad_or_with_the_only_pad
