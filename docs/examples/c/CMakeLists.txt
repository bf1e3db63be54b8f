# One scene in C++, in C on each library, and in Python. As tests, the others must print what the first does.
add_executable(cairn_stack stack.cpp)
target_link_libraries(cairn_stack PRIVATE cairn::cairn)
cairn_set_flags(cairn_stack)

function(add_stack_test name)
    if(CAIRN_BUILD_TESTS)
        add_test(NAME Examples.${name} COMMAND "${CMAKE_COMMAND}"
            "-Dexpected=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:cairn_stack>" "-Dactual=${ARGN}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/same_output.cmake")
    endif()
endfunction()

function(add_stack_in_c name library)
    add_executable(cairn_${name} stack.c)
    target_link_libraries(cairn_${name} PRIVATE ${library})
    cairn_set_c_flags(cairn_${name})
    add_stack_test(${name} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:cairn_${name}>)
endfunction()

add_stack_in_c(stack_c cairn::cairn)
if(NOT TARGET cairn::c)
    return()
endif()

add_stack_in_c(stack_shared cairn::c)
if(WIN32) # A program finds a DLL only beside itself.
    set_target_properties(cairn_stack_shared PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/src/c")
endif()

find_package(Python3 3.9 COMPONENTS Interpreter QUIET)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
    add_stack_test(stack_python "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/stack.py" $<TARGET_FILE:cairn_c>)
endif()
