#!/usr/bin/env bash
# Runs conan create on a copy of the work tree, with the system's GLM and Highway in place of Conan Center's.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$checkout"/{CMakeLists.txt,LICENSE,cmake,include,src,docs} "$work"
cd "$work"

export CONAN_HOME=$work/home
conan profile detect >log 2>&1
cat >system <<'END'
include(default)
[settings]
compiler.cppstd=20
build_type=Debug
[platform_requires]
glm/1.0.1
highway/1.2.0
[conf]
tools.build:cxxflags=["-DCAIRN_SIMD_TARGETS=0"]
tools.cmake.cmaketoolchain:extra_variables={"CMAKE_CXX_FLAGS_DEBUG": "-O0"}
END
if ! conan create cmake/conan --no-remote --profile:all ./system >log 2>&1 || ! grep 'rests at y = 0.50' log; then
    cat log >&2
    echo "conan check: the package did not build, or its test did not run" >&2
    exit 1
fi
