# Each program here is built, and run as a test that passes where it returns 0.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM example)
    add_executable(cairn_${example} ${source})
    target_link_libraries(cairn_${example} PRIVATE cairn::cairn Threads::Threads)
    cairn_set_flags(cairn_${example})
    if(CAIRN_BUILD_TESTS)
        add_test(NAME Examples.${example} COMMAND cairn_${example})
    endif()
endforeach()

if(CAIRN_BUILD_TESTS)
    set_tests_properties(Examples.first PROPERTIES PASS_REGULAR_EXPRESSION "rests at y = 0\\.50")
    set_tests_properties(Examples.demo PROPERTIES PASS_REGULAR_EXPRESSION "knocked over [1-9][0-9]+ of.*Wrote")
endif()

add_subdirectory(c)
