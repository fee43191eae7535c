#!/bin/bash
# Runs the built game headless: asteroids_runs.sh ASTEROIDS ASTEROIDS_PILOT
set -euo pipefail
asteroids=$1
pilot=$2
here=$(cd "$(dirname "$0")" && pwd)
long_run=$here/asteroids_long_run.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# The comments tell what the pilot saw. The game reaches the pilot's hash, so it saw the same.
the_long_run_clears_two_levels_meets_saucers_and_reaches_a_game_over() {
    read -r seed ticks give_up < <(sed -n 's/^# Written by asteroids_pilot //p' "$long_run")
    "$pilot" "$seed" "$ticks" "$give_up" 2>hash.txt | cmp - "$long_run" ||
        fail "the rules have changed: run games/asteroids/record.sh"
    grep '^#' "$long_run" | tr '\n' ' ' |
        grep -q 'level 1, countdown.*level 2, countdown.*level 3, play, saucers 1.*game over.*level 1, play' ||
        fail "the long run lacks two cleared levels, a saucer, a game over or a restart"
    "$asteroids" --headless --seed "$seed" --ticks "$ticks" --input "$long_run" --record long.twr --hash |
        cmp - hash.txt || fail "the game and the pilot played differently"
    "$asteroids" --headless --replay long.twr --hash | cmp - hash.txt
}

the_demo_replays_and_finds_every_asset() {
    "$asteroids" --headless --replay "$here/../../games/asteroids/demo.twr" --screenshot demo.png 2>errors.txt ||
        fail "$(cat errors.txt) (after a change to the rules, run games/asteroids/record.sh)"
    [ ! -s errors.txt ] || fail "$(cat errors.txt)"
}

# Prints a checksum of the picture, after starting a game with the options file $1 and the events that follow.
picture() {
    printf '%s\n' '5 down enter' '6 up enter' "${@:2}" >events.txt
    rm -f picture.png
    "$asteroids" --headless --seed 1 --ticks 70 --options "$1" --input events.txt --screenshot picture.png
    cksum <picture.png
}

a_pad_flies_and_fires_as_the_keys_and_the_mouse_buttons_do() {
    local keys mouse pad
    keys=$(picture plain.xml '30 down w' '30 down space' '50 down left_shift' '50 down d')
    mouse=$(picture plain.xml '30 down mouse_right' '30 down mouse_left' '50 down mouse_middle' '50 down d')
    pad=$(picture plain.xml '29 pad 0 connect' '30 pad 0 lefttrigger 1' '30 pad 0 a 1' '50 pad 0 b 1' '50 pad 0 right 1')
    [[ $pad == "$keys" && $mouse == "$keys" && $keys != "$idle" ]] || fail "the pad, the mouse and the keys differ"
}

# In the pause menu: Options, Controls, Fire, and then the key F.
a_binding_changed_in_the_menu_is_still_there_after_a_restart() {
    local tick=0 key firing
    for key in enter escape down down enter down down down enter down down down down enter f; do
        tick=$((tick + 10))
        printf '%s\n' "$tick down $key" "$((tick + 2)) up $key"
    done >rebind.txt
    "$asteroids" --headless --seed 1 --ticks 200 --options rebound.xml --input rebind.txt
    firing=$(picture plain.xml '50 down space')
    [[ $firing != "$idle" && $(picture plain.xml '50 down f') == "$idle" ]] || fail "the default keys are wrong"
    [[ $(picture rebound.xml '50 down f') == "$firing" ]] || fail "the new key does not fire"
    [[ $(picture rebound.xml '50 down space') == "$idle" ]] || fail "the old key still fires"
}

# The first pad joins through the pause menu's row above the last, and the next pad then has the seat after it.
two_on_the_keyboard_and_two_pads_each_fly_their_own_ship() {
    printf '%s\n' '5 down enter' '6 up enter' '8 down n' '10 pad 0 start 1' '12 pad 0 start 0' '20 pad 0 dpup 1' \
        '22 pad 0 dpup 0' '30 pad 0 dpup 1' '32 pad 0 dpup 0' '40 pad 0 start 1' '50 pad 1 a 1' \
        '60 down i' '60 pad 0 b 1' '60 pad 1 dpright 1' >events.txt
    local ships
    ships=$("$asteroids" --headless --seed 1 --ticks 70 --input events.txt --print-state | python3 -c '
import json, sys
print(*("boosts" if ship["boosting"] else "thrusts" if ship["thrusting"] else "turns" if ship["heading"] > -1.5
        else "rests" for ship in json.load(sys.stdin)["state"]["world"]["ships"] if ship["has_joined"]))')
    [[ $ships == 'rests thrusts boosts turns' ]] || fail "the ships are $ships"
}

idle=$(picture plain.xml)
the_long_run_clears_two_levels_meets_saucers_and_reaches_a_game_over
the_demo_replays_and_finds_every_asset
a_pad_flies_and_fires_as_the_keys_and_the_mouse_buttons_do
a_binding_changed_in_the_menu_is_still_there_after_a_restart
two_on_the_keyboard_and_two_pads_each_fly_their_own_ship
