# The checks of the C API that are not part of cairn_tests. They are read from its headers, by Python.
find_package(Python3 3.9 COMPONENTS Interpreter QUIET)
if(NOT Python3_FOUND)
    message(STATUS "Cairn skips the C API's tests of misuse and exports, which need Python 3.9")
    return()
endif()

file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/cairn/c/*.h")
set(calls "${CMAKE_CURRENT_BINARY_DIR}/calls.c")
add_custom_command(OUTPUT "${calls}" DEPENDS write_misuse.py c_api.py ${headers}
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/write_misuse.py" "${calls}" VERBATIM)
add_executable(cairn_c_misuse misuse.c "${calls}")
target_include_directories(cairn_c_misuse PRIVATE .)
target_link_libraries(cairn_c_misuse PRIVATE cairn::cairn)
cairn_set_c_flags(cairn_c_misuse)
if(NOT MSVC)
    target_compile_options(cairn_c_misuse PRIVATE -O0)
endif()
add_test(NAME CMisuse.IsRefusedByEveryFunction COMMAND cairn_c_misuse)

if(TARGET cairn_c AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME CLibrary.ExportsOnlyTheCApi COMMAND Python3::Interpreter -B
        "${CMAKE_CURRENT_SOURCE_DIR}/check_exports.py" --nm "${CMAKE_NM}" $<TARGET_FILE:cairn_c>)
endif()
