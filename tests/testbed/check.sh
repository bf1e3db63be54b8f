#!/usr/bin/env bash
# Runs the testbed without a display, then drives its window on an X server of its own.
# Usage: check.sh PATH_OF_CAIRN_TESTBED
set -euo pipefail
shopt -s inherit_errexit

testbed=$(realpath "${1:?the path of cairn_testbed is missing}")
work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
# SDL is to find no desktop's compositor, bus or input method.
export XDG_RUNTIME_DIR=$work XMODIFIERS='' DBUS_{SESSION,SYSTEM}_BUS_ADDRESS="unix:path=$work/no-bus"

fail() {
    echo "testbed check: $*" >&2
    exit 1
}

# field NAME LINE
field() {
    sed -n "s/.*\\b$1=\\(\\S*\\).*/\\1/p" <<<"$2"
}

headless() {
    timeout 60 "$testbed" "$@"
}

hash_of() {
    field hash "$(headless "$@" --save hashed.cairn)"
}

# refuses WORDS ARGUMENT...
refuses() {
    local said
    if said=$(headless "${@:2}" 2>&1); then fail "it accepts: ${*:2}"; fi
    [[ $said == *"cairn_testbed: "*"$1"* ]] || fail "to '${*:2}' it says '$said', and not '$1'"
}

check_command_line() {
    local scene scenes
    [[ $(headless --help) == Usage:* ]] || fail "--help prints no usage"
    scenes=$(headless --list | awk '/^ / {print $1}')
    (($(wc -l <<<"$scenes") > 30)) || fail "--list has too few scenes"
    headless --size 96x64 --view 900,900,901,901 --png blank.png >/dev/null
    for scene in $scenes; do
        headless "$scene" --steps 35 --size 96x64 --png scene.png >/dev/null || fail "the scene $scene fails"
        [[ $(head -c 4 scene.png) == *PNG ]] || fail "the scene $scene gives no PNG"
        if cmp -s scene.png blank.png; then fail "the picture of $scene is blank"; fi
    done

    headless bridge --steps 40 --save bridge.cairn >/dev/null
    [[ $(hash_of --open bridge.cairn --steps 40 --threads 2) == "$(hash_of bridge --steps 80)" ]] ||
        fail "a save does not play on as its world did"
    [[ $(hash_of bridge --steps 80 --classic) != "$(hash_of bridge --steps 80)" ]] || fail "--classic does nothing"

    head -c 200 bridge.cairn >cut.cairn
    refuses "no scene 'pyramd'" pyramd
    refuses "no option '--step'" --step 3
    refuses "--steps takes a whole number" --steps -1
    refuses "--size takes WIDTHxHEIGHT" --size 100
    refuses "--view takes LEFT" --view 0,0,0,1
    refuses "--draw takes some of" --draw shapes,colours
    refuses "--png needs a value" --png
    refuses "cannot write 'no/such.png'" --size 64x64 --png no/such.png
    refuses "cannot open 'absent.cairn'" --open absent.cairn
    refuses "truncated" --open cut.cairn
    refuses "there is no display" stacks
    echo "command line: ok, with $(wc -l <<<"$scenes") scenes"
}

# within_seconds WHAT COMMAND...
within_seconds() {
    local deadline=$((SECONDS + 20))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "this did not happen: $1. The last state was: ${state:-none}"
        sleep 0.02
    done
}

has_lines() {
    (($(wc -l <"$1") >= $2))
}

# The key I prints a line of state, after all earlier input.
read_state() {
    xdotool key i
    within_seconds "an answer to the key I" has_lines states $((++answers))
    state=$(tail -n 1 states)
}

state_meets() {
    local pair variables=()
    read_state
    for pair in $state; do variables+=(-v "$pair"); done
    awk "${variables[@]}" "function near(a, b) {return a != \"\" && (a - b) ^ 2 < 0.04} BEGIN {exit !($1)}"
}

# expect WHAT AWK_CONDITION
expect() {
    within_seconds "$1" state_meets "$2"
}

# The view is 600 by 400 pixels beside the panel's 300, with 20 to the metre and the origin at (600, 360).
point_at() {
    xdotool mousemove --window "$window" $((600 + 20 * $1)) $((360 - 20 * $2))
}

# The panel reads the mouse once a frame, and an answer shows that a frame has begun.
click_panel() {
    xdotool mousemove --window "$window" "$1" "$2"
    for action in mousedown mouseup; do
        read_state && read_state
        xdotool "$action" 1
    done
}

find_window() {
    window=$(xdotool search --name '^Cairn: ' 2>/dev/null)
}

open_window() {
    : >display
    Xvfb -displayfd 3 -screen 0 1000x500x24 -nolisten tcp -noreset 3>display 2>/dev/null &
    started+=($!)
    within_seconds "the start of Xvfb" has_lines display 1
    DISPLAY=:$(<display)
    export DISPLAY
    SDL_VIDEODRIVER=x11 timeout 120 "$testbed" "$@" >states &
    program=$!
    started+=("$program")
    within_seconds "the opening of the window" find_window
    xdotool windowfocus --sync "$window"
    answers=0
}

check_window() {
    local first second dragged last
    first=$(hash_of motor --steps 1)
    second=$(hash_of motor --steps 2)
    open_window motor --paused --size 900x400 --view -15,-2,15,18
    expect "a paused start" 'step == 0 && paused'
    xdotool key period period
    expect "two single steps, as without a window" "step == 2 && hash == \"$second\""
    xdotool key comma
    expect "a step back" "step == 1 && hash == \"$first\""

    # The crate at (-3, 0.3), by a point near its middle.
    xdotool mousemove --window "$window" 540 354 mousedown 1 key space
    expect "taking hold of a crate" '!paused && near(held_x, -3) && fields > 10'
    point_at -9 10
    expect "dragging it" 'near(held_x, -9) && near(held_y, 10)'
    xdotool key space
    expect "a pause" paused
    dragged=$state
    last=$(field step "$dragged")
    xdotool mouseup 1 sleep 0.3
    read_state
    [[ $(field step "$state") == "$last" ]] || fail "it steps while it is paused"

    xdotool keydown BackSpace
    expect "rewinding" "step < $last - 3"
    xdotool keyup BackSpace key Home period
    expect "a rewind to the start" "step == 1 && hash == \"$first\" && held_x == \"\""
    xdotool key F5
    expect "the end of the save" paused
    [[ $(hash_of --open world.cairn) == "$first" ]] || fail "F5 saved another world"

    point_at 5 10
    xdotool mousedown 3
    point_at 8 12
    xdotool mouseup 3 key period
    expect "a shot" 'bodies == 7'
    xdotool mousedown 1
    point_at 3 12
    xdotool mouseup 1
    expect "panning" 'near(view_x, 5) && near(view_y, 8)'
    xdotool click 4
    expect "zooming" 'near(scale, 24)'

    click_panel 40 17
    expect "the panel's Play" '!paused && step > 5'
    xdotool key space F9
    expect "opening the save" "scene == \"world.cairn\" && hash == \"$first\""

    check_replay
    kill -TERM "$program" # SDL takes it for the closing of the window.
    wait "$program" || fail "it does not end cleanly"
    echo "window: ok"
}

# A large world has snapshots only now and then, so going back plays recorded input again.
check_replay() {
    local blasted from_the_end
    from_the_end=$(headless --list | sed -n '/^ *topple /,$p' | grep -c '^ ')
    xdotool key --repeat "$from_the_end" bracketleft
    expect "a change of scene" 'scene == "topple" && step == 0'
    point_at 0 5
    xdotool key period period e period
    expect "three steps" 'step == 3'
    blasted=$(field hash "$state")
    [[ $blasted != "$(hash_of topple --steps 3)" ]] || fail "the blast does nothing"
    xdotool key period period comma comma
    expect "a replay of the blast" "step == 3 && hash == \"$blasted\""
    xdotool key End
    expect "a return to the last step" 'step == 5'
}

check_command_line
check_window
