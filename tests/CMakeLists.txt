include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS
    core/*.cpp geometry/*.cpp broadphase/*.cpp contact/*.cpp solver/*.cpp world/*.cpp physics/*.cpp support/*.cpp)
if(sources)
add_executable(cairn_tests ${sources})
target_include_directories(cairn_tests PRIVATE . ../src)
target_link_libraries(cairn_tests PRIVATE cairn::cairn cairn_scenes cairn_highway GTest::gmock_main Threads::Threads)
cairn_set_flags(cairn_tests)
gtest_discover_tests(cairn_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endif()
