# The C API as a shared library. The static library holds all of its code, so nothing is compiled again.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT CAIRN_BUILD_SHARED_C OR NOT has_shared_libraries OR EMSCRIPTEN)
    return()
endif()

set(anchor "${CMAKE_CURRENT_BINARY_DIR}/anchor.cpp")
file(CONFIGURE OUTPUT "${anchor}" CONTENT "// A target needs a source.\n")
add_library(cairn_c SHARED "${anchor}")
add_library(cairn::c ALIAS cairn_c)
target_include_directories(cairn_c
    INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# No release breaks a compiled caller, so the name that programs link to never changes.
set_target_properties(cairn_c PROPERTIES EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 0 DEBUG_POSTFIX d)

if(WIN32)
    # A module definition takes no patterns. Each name in it also draws its code out of the static library.
    file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/cairn/c/*.h")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(names "")
    foreach(header IN LISTS headers)
        file(READ "${header}" text)
        string(REGEX MATCHALL "\nCAIRN_API [^(]+" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ \n]" "")
        list(APPEND names ${declarations})
    endforeach()
    list(JOIN names "\n" names)
    set(exports "${CMAKE_CURRENT_BINARY_DIR}/exports.def")
    file(CONFIGURE OUTPUT "${exports}" CONTENT "EXPORTS\n@names@\n" @ONLY)
    target_sources(cairn_c PRIVATE "${exports}")
    target_link_libraries(cairn_c PRIVATE cairn)
    if(MINGW)
        target_link_options(cairn_c PRIVATE -static) # Windows does not come with MinGW's runtime.
    endif()
    return()
endif()

set(exports "${CMAKE_CURRENT_BINARY_DIR}/exports.txt")
if(APPLE)
    file(CONFIGURE OUTPUT "${exports}" CONTENT "_cairn_*\n")
    target_link_options(cairn_c PRIVATE "LINKER:-exported_symbols_list,${exports}")
else()
    file(CONFIGURE OUTPUT "${exports}" CONTENT "{\n    global: cairn_*;\n    local: *;\n};\n")
    target_link_options(cairn_c PRIVATE "LINKER:--version-script=${exports}")
endif()
set_target_properties(cairn_c PROPERTIES LINK_DEPENDS "${exports}")
target_link_libraries(cairn_c PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,cairn>")
