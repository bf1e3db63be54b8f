include(GoogleTest)

# The support that needs no test framework, for the programs that have none.
set(game_sources edits event_copy game invariants joint_edits saves scene)
list(TRANSFORM game_sources REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/support/\\0.cpp")
add_library(cairn_test_game STATIC ${game_sources})
target_include_directories(cairn_test_game PUBLIC . ../src)
target_link_libraries(cairn_test_game PUBLIC cairn::cairn)
cairn_set_flags(cairn_test_game)
cairn_shorten_build(cairn_test_game <random> <cairn/cairn.hpp>)

set(CAIRN_TESTS "" CACHE STRING "Test files to build, as patterns below tests/; empty for all")
set(patterns ${CAIRN_TESTS})
if(NOT patterns)
    set(patterns core/*.cpp geometry/*.cpp broadphase/*.cpp contact/*.cpp graph/*.cpp solver/*.cpp world/*.cpp
        save/*.cpp game/*.cpp physics/*.cpp)
endif()
file(GLOB sources CONFIGURE_DEPENDS ${patterns} support/*.cpp)
list(REMOVE_ITEM sources ${game_sources})
add_executable(cairn_tests ${sources})
target_link_libraries(cairn_tests PRIVATE cairn_test_game cairn_scenes cairn_highway GTest::gmock_main Threads::Threads)
cairn_set_flags(cairn_tests)
cairn_shorten_build(cairn_tests <random> <gmock/gmock.h> <cairn/cairn.hpp>)
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It replaces new.
if(NOT CMAKE_CROSSCOMPILING)
    find_package(TBB QUIET)
endif()
if(TBB_FOUND)
    target_link_libraries(cairn_tests PRIVATE TBB::tbb)
    target_compile_definitions(cairn_tests PRIVATE CAIRN_TEST_TBB)
endif()
if(NOT MSVC)
    # Optimising the tests' own code takes longer than running it.
    target_compile_options(cairn_tests PRIVATE -O0)
    target_compile_options(cairn_test_game PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

# Suites whose name ends in Slow run only where the library is optimised and not emulated.
set(filter *)
if(CMAKE_BUILD_TYPE STREQUAL "Debug" OR CMAKE_CROSSCOMPILING)
    set(filter -*Slow.*:*Slow/*.*)
endif()
gtest_discover_tests(cairn_tests TEST_FILTER ${filter} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

add_subdirectory(determinism)
if(CAIRN_BUILD_FUZZERS)
    add_subdirectory(fuzz)
endif()
