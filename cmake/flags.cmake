# Gives one of Cairn's own targets its warnings and floating-point rules. None of them reach a user's code.
function(cairn_set_flags target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /permissive- /bigobj)
        if(MSVC_VERSION LESS 1930) # Before Visual Studio 2022, /fp:precise may fuse a multiply with an add.
            target_compile_options(${target} PRIVATE /fp:strict)
        else()
            target_compile_options(${target} PRIVATE /fp:precise)
        endif()
        if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
            target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
        endif()
    else()
        # The same bits on every CPU: undo a parent project's -ffast-math, and never fuse a multiply with an add.
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion)
    endif()
    if(EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -msimd128)
        target_link_options(${target} PRIVATE -sALLOW_MEMORY_GROWTH -Wno-version-check)
    elseif(NOT MSVC AND CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
        target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse) # The x87 unit keeps extra digits.
    endif()
    # No record of the library's is passed between compilers, so g++'s notes on its older ABIs do not apply.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
    # In position-independent code, g++ would otherwise inline no function that has external linkage.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12
        AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        # g++ would copy a kernel's structs in pieces of 16 bytes, which stalls the next load of a whole vector.
        target_compile_options(${target} PRIVATE -mmove-max=256 -mstore-max=256)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # On Windows g++ does not align the stack for AVX, yet spills vectors to it as if it did (GCC bug 54412).
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj) # Without optimisation, a unit can have too many sections.
    endif()
endfunction()

# The same for a program in C, which is held to C99.
function(cairn_set_c_flags target)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4)
    else()
        target_compile_options(${target} PRIVATE -pedantic -Wall -Wextra -Wconversion)
    endif()
    if(EMSCRIPTEN)
        target_link_options(${target} PRIVATE -sALLOW_MEMORY_GROWTH -Wno-version-check)
    endif()
endfunction()

# Applies CAIRN_PRECOMPILE, with the headers that follow the target's name, and CAIRN_UNITY. A source that has been given
# no unit shares one with the rest of its folder.
function(cairn_shorten_build target)
    if(CAIRN_PRECOMPILE)
        target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <span> <string> <vector> ${ARGN})
    endif()

    set_target_properties(${target} PROPERTIES UNITY_BUILD "${CAIRN_UNITY}" UNITY_BUILD_MODE GROUP)
    if(NOT CAIRN_UNITY)
        return()
    endif()
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        get_source_file_property(unit "${source}" UNITY_GROUP)
        if(NOT unit)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME unit)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${unit}")
        endif()
    endforeach()
endfunction()

# Sets a variable to whether Highway compiles a source for each SIMD target.
function(cairn_has_kernels source result)
    file(STRINGS "${source}" includes REGEX "foreach_target")
    set(${result} "${includes}" PARENT_SCOPE)
endfunction()

# Makes one unit of the sources in a list whose paths match a pattern, and another of those that have kernels. Highway
# includes that one again for each SIMD target, so it is written here and not by CMake.
function(cairn_make_units list name pattern)
    set(all ${${list}})
    set(members ${all})
    list(FILTER members INCLUDE REGEX "^(${pattern})/")
    set(includes "")
    foreach(source IN LISTS members)
        cairn_has_kernels("${source}" has_kernels)
        if(has_kernels)
            list(REMOVE_ITEM all "${source}")
            string(APPEND includes "#include \"${source}\"\n")
        else()
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${name})
        endif()
    endforeach()
    if(includes)
        set(unit "${CMAKE_CURRENT_BINARY_DIR}/${name}_kernels.cpp")
        file(CONFIGURE OUTPUT "${unit}" CONTENT [[
#include "simd/targets.hpp"
#define HWY_TARGET_INCLUDE "@unit@"
#include <hwy/foreach_target.h>
@includes@]] @ONLY)
        set_source_files_properties("${unit}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        list(APPEND all "${unit}")
    endif()
    set(${list} ${all} PARENT_SCOPE)
endfunction()
