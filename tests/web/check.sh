#!/usr/bin/env bash
# Serves the playground as ./run web does, and drives it. Screenshots go to build/web/pictures.
set -euo pipefail
cd "$(dirname "$0")/../.."

log=build/web/server.log
./run web 0 >"$log" 2>&1 &
server=$!
trap 'kill $server' EXIT
until PLAYGROUND=$(grep -o -m1 'http://127.0.0.1:[0-9]*/' "$log"); do
    kill -0 $server 2>/dev/null || { cat "$log" >&2 && exit 1; }
    sleep 0.2
done
CHROMIUM=$(command -v chromium) || { echo "web check: chromium is not on PATH" >&2 && exit 1; }
export PLAYGROUND CHROMIUM PICTURES=build/web/pictures
node --test-reporter=spec tests/web/playground.test.js
