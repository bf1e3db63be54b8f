# Each dependency is the installed package where there is one, and otherwise a release, pinned by its commit.
include(FetchContent)

# Fetches a release, and sets cairn_<name>_SOURCE_DIR. FETCHCONTENT_SOURCE_DIR_CAIRN_<NAME> names a local copy instead.
macro(cairn_fetch name repository version commit)
    message(STATUS "Cairn uses ${repository} ${version}")
    FetchContent_Declare(cairn_${name}
        GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${commit} GIT_SUBMODULES "" SYSTEM ${ARGN})
    FetchContent_MakeAvailable(cairn_${name})
endmacro()

# Looks for an installed package, unless a parent project has its target already.
macro(cairn_find target)
    if(NOT TARGET ${target} AND NOT CAIRN_ALWAYS_FETCH)
        find_package(${ARGN} CONFIG QUIET)
    endif()
endmacro()

function(cairn_add_headers target folder)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} SYSTEM INTERFACE "${folder}")
endfunction()

function(cairn_check_highway_version result folder)
    set(version "")
    foreach(header IN ITEMS base.h highway.h) # The version moved from one to the other.
        file(STRINGS "${folder}/hwy/${header}" lines REGEX "^#define HWY_(MAJOR|MINOR|PATCH) ")
        string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
        list(APPEND version ${numbers})
    endforeach()
    list(JOIN version "." version)
    if(version VERSION_LESS 1.0.3)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# GLM and Highway are headers only. A SOURCE_SUBDIR that does not exist keeps their own builds out.
cairn_find(glm::glm glm)
if(NOT TARGET glm::glm)
    cairn_fetch(glm g-truc/glm 1.0.3 8d1fd52e5ab5590e2c81768ace50c72bae28f2ed SOURCE_SUBDIR none)
    cairn_add_headers(glm::glm "${cairn_glm_SOURCE_DIR}")
endif()

if(NOT CAIRN_ALWAYS_FETCH)
    find_path(CAIRN_HIGHWAY_INCLUDE_DIR hwy/highway.h VALIDATOR cairn_check_highway_version)
endif()
if(CAIRN_HIGHWAY_INCLUDE_DIR AND NOT CAIRN_ALWAYS_FETCH)
    cairn_add_headers(cairn_highway "${CAIRN_HIGHWAY_INCLUDE_DIR}")
else()
    cairn_fetch(highway google/highway 1.4.0 2607d3b5b0113992fe84d3848859eae13b3b52c1 SOURCE_SUBDIR none)
    cairn_add_headers(cairn_highway "${cairn_highway_SOURCE_DIR}")
endif()
# Highway's debug checks call into its compiled library, which is never linked.
target_compile_definitions(cairn_highway INTERFACE HWY_IS_DEBUG_BUILD=0)
# NEON is part of AArch64, so it needs no dispatch. With dispatch, g++ cannot default-construct a struct of vectors.
target_compile_definitions(cairn_highway INTERFACE TOOLCHAIN_MISS_SYS_AUXV_H HWY_HAVE_RUNTIME_DISPATCH_APPLE=0)

# It is never fetched, since a program can have only one client, and that must match the game's profiler.
if(CAIRN_TRACY AND NOT TARGET Tracy::TracyClient)
    find_package(Tracy CONFIG REQUIRED)
endif()

if(CAIRN_BUILD_TESTS AND NOT CAIRN_TESTS STREQUAL "none")
    cairn_find(GTest::gmock_main GTest 1.12)
    if(NOT TARGET GTest::gmock_main)
        set(INSTALL_GTEST OFF)
        set(gtest_force_shared_crt ON CACHE BOOL "Use the same MSVC runtime as Cairn")
        cairn_fetch(googletest google/googletest 1.17.0 52eb8108c5bdec04579160ae17225d66034bd723)
    endif()
endif()

if(CAIRN_BUILD_BENCH AND NOT EMSCRIPTEN)
    cairn_find(benchmark::benchmark benchmark 1.7)
    if(NOT TARGET benchmark::benchmark)
        set(BENCHMARK_ENABLE_TESTING OFF)
        set(BENCHMARK_ENABLE_INSTALL OFF)
        set(BENCHMARK_ENABLE_WERROR OFF)
        cairn_fetch(benchmark google/benchmark 1.9.5 192ef10025eb2c4cdd392bc502f0c852196baa48)
    endif()
endif()
