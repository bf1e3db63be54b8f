#!/usr/bin/env bash
# Builds and runs a game outside the checkout, against each form in which users get Cairn.
# Usage: check.sh RELEASE_BUILD DEBUG_BUILD, two build folders in which the library is built.
set -euo pipefail
shopt -s inherit_errexit

release=$(realpath "${1:?the Release build folder is missing}")
debug=$(realpath "${2:?the Debug build folder is missing}")
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$checkout/tests/package" "$work/game"
cd "$work"

fail() {
    echo "package check: $*" >&2
    exit 1
}

quietly() {
    "$@" >log 2>&1 || { cat log >&2 && fail "this failed: $*"; }
}

# try_game NAME CMAKE_OPTION...
try_game() {
    local name=$1 program hash
    shift
    quietly cmake -S game -B "$name" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    quietly cmake --build "$name"
    if grep -E -e ' -m(arch|cpu|avx|sse|fma)' "$name/compile_commands.json"; then fail "$name needs a CPU flag"; fi
    if grep -E -e '-ffp-contract.*game\.cpp' "$name/compile_commands.json"; then fail "$name gets private flags"; fi
    for program in "$name/game" "$name/game_ctor_init"; do
        if readelf --dynamic "$program" | grep -E 'NEEDED.*(cairn|hwy|glm)'; then fail "$program needs a shared library"; fi
        hash=$("$program")
        [[ $hash == "${first_hash:=$hash}" ]] || fail "$program gives the hash $hash, and others gave $first_hash"
        [[ $("$program" misuse 2>&1) == *World::step*dt* ]] || fail "$program does not report misuse"
    done
    echo "$name: ok, $hash"
}

# With nothing inlined, the linker picks one copy of each inline function: the game's or the library's.
quietly cmake --install "$debug" --prefix debug-prefix
try_game debug-install -DCMAKE_BUILD_TYPE=Debug -DCMAKE_PREFIX_PATH="$work/debug-prefix"

quietly cmake --install "$release" --prefix prefix
try_game release-install -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$work/prefix"

export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
read -ra flags < <(pkg-config --cflags --libs 'cairn >= 0.2')
quietly g++ -std=c++20 game/game.cpp "${flags[@]}" -o by-pkg-config
[[ $(./by-pkg-config) == "$first_hash" ]] || fail "the build by pkg-config gives another hash"
echo "pkg-config: ok"
rm -r prefix debug-prefix

quietly cpack --config "$release/CPackConfig.cmake" -B packed
mkdir 'unpacked elsewhere'
tar -xf packed/cairn-*.tar.gz -C 'unpacked elsewhere' --strip-components 1
rm -r packed
if grep -rIF "$checkout/" 'unpacked elsewhere'; then fail "the archive refers to the checkout"; fi
try_game archive -DCMAKE_BUILD_TYPE=Debug -DCMAKE_PREFIX_PATH="$work/unpacked elsewhere"

# A repository of the work tree as it is now. The library gets the game's flags too, so they are a typical game's.
# This build is clang's, so its hash is also compared with g++'s.
quietly git init --bare --initial-branch=main cairn.git
quietly git -C "$checkout" --git-dir="$work/cairn.git" --work-tree=. add .
quietly git -C "$checkout" --git-dir="$work/cairn.git" --work-tree=. \
    -c user.name=Cairn -c user.email= -c commit.gpgsign=false commit --no-verify --message=Snapshot
try_game fetch-content -DCMAKE_BUILD_TYPE=Release -DCAIRN_GIT_URL="file://$work/cairn.git" \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCMAKE_CXX_COMPILER=clang++-16 -DCAIRN_PRECOMPILE=ON \
    -DCMAKE_CXX_FLAGS='-ffast-math -fno-exceptions -fno-rtti -DGLM_FORCE_CTOR_INIT -DCAIRN_SIMD_TARGETS=0' \
    -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG'

# A game's link-time optimisation must not reach the library, however it is asked for.
quietly cmake -S game -B fetch-content -DCMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE=ON
grep -q -e '-flto.*game\.cpp' fetch-content/compile_commands.json || fail "the game did not get -flto"
if grep -e '-flto.*/cairn\.dir/' fetch-content/compile_commands.json; then fail "the library gets -flto"; fi
