#!/usr/bin/env bash
# Draws this folder's pictures again, with the testbed. Usage: draw.sh [PATH_OF_CAIRN_TESTBED]
set -euo pipefail
here=$(dirname "$0")
testbed=("$@")
(($#)) || testbed=("$here/../../run" testbed)

"${testbed[@]}" bridge --steps 62 --panel --size 1000x460 --view -11,1,14,13 --png "$here/testbed.png"
for moment in revolute:52 prismatic:110 distance:20 weld:120 wheel:130 target:50 motor:60 pulley:50 gear:30; do
    joint=${moment%:*}
    "${testbed[@]}" "$joint" --steps "${moment#*:}" --size 320x200 --draw shapes,joints --png "$here/joint-$joint.png"
done
