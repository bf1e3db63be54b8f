# The support that needs no test framework, for the programs that have none.
add_library(cairn_test_game STATIC edits.cpp event_copy.cpp game.cpp invariants.cpp joint_edits.cpp saves.cpp scene.cpp)
target_include_directories(cairn_test_game PUBLIC .. ../../src)
target_link_libraries(cairn_test_game PUBLIC cairn::cairn)
cairn_set_flags(cairn_test_game)
cairn_shorten_build(cairn_test_game <random> <cairn/cairn.hpp>)
if(NOT MSVC)
    target_compile_options(cairn_test_game PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
