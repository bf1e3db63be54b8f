# Gives one of Cairn's own targets its warnings and floating-point rules. None of them reach a user's code.
function(cairn_set_flags target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /permissive- /fp:precise)
        if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
            target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
        endif()
    else()
        # The same bits on every CPU: undo a parent project's -ffast-math, and never fuse a multiply with an add.
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion)
    endif()
endfunction()

# Parses these headers once for the whole target, if CAIRN_PRECOMPILE is on.
function(cairn_precompile target)
    if(CAIRN_PRECOMPILE)
        target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <span> <string> <vector> ${ARGN})
    endif()
endfunction()
