#!/usr/bin/env bash
# Draws the pictures of the examples and the inspector, by running each under a script, with no window.
# The book's own are drawn by its tests: see tools/book/README.md.
set -euo pipefail
cd "$(dirname "$0")/.."
MODEX_HOME=$(mktemp -d)
# A script replaces only its own unchanged pictures, so these are drawn aside and then copied.
images=$MODEX_HOME/images
pictures=$images/examples
mkdir -p "$pictures"
export MODEX_HOME MODEX_SCRIPT=$MODEX_HOME/keys.txt
trap 'rm -r "$MODEX_HOME"' EXIT

example() {
    local name=$1
    shift
    printf '%s\n' "$@" > "$MODEX_SCRIPT"
    cargo run --quiet --example "$name"
}

example first_pixel "wait 100" "screenshot $pictures/first-pixel.png"
example unchain "wait 100" "screenshot $pictures/unchain.png"
example latch_copy "wait 1500" "screenshot $pictures/latch-copy.png"
example page_flip "wait 2000" "screenshot $pictures/page-flip.png" \
    "press space" "screenshot $pictures/page-flip-off.png"
example split_scroll "wait 2500" "screenshot $pictures/split-scroll.png"
example copper_bars "wait 2100" "screenshot $pictures/copper-bars.png"
example palette_cycle "wait 500" "screenshot $pictures/palette-cycle.png"
example timer_interrupt "wait 1500" "screenshot $pictures/timer-interrupt.png"

printf '%s\n' "wait 3500" "down right" "wait 2600" "down z" "down x" "wait 250" \
    "inspect point 122 52" "inspector $images/inspector.png" > "$MODEX_SCRIPT"
cargo run --quiet -- --episode first-steps --level 1
cp -R "$images" docs
