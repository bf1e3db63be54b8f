# A game outside the checkout, which check.sh builds against each form of the package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(CAIRN_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(cairn GIT_REPOSITORY ${CAIRN_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(cairn)
    if(CAIRN_BUILD_TESTS OR CAIRN_BUILD_BENCH OR CAIRN_BUILD_TOOLS)
        message(FATAL_ERROR "A subproject must build the library alone")
    endif()
else()
    find_package(cairn 0.1 REQUIRED)
endif()

link_libraries(cairn::cairn)
add_compile_options(-Wall -Wextra -Wconversion -Wpedantic -Wshadow -Werror)

add_executable(game game.cpp macros.cpp)

# This makes GLM's vectors non-trivial, which changes how they are passed. It also has fast maths.
add_executable(game_ctor_init game.cpp)
target_compile_definitions(game_ctor_init PRIVATE GLM_FORCE_CTOR_INIT)
target_compile_options(game_ctor_init PRIVATE -ffast-math)

# Links only if the library is position-independent.
add_library(plugin MODULE game.cpp)
