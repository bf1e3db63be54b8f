include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cairn)
set(docs_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/cairn)

set(libraries cairn)
if(TARGET cairn_c)
    list(APPEND libraries cairn_c)
endif()
install(TARGETS ${libraries} EXPORT cairn-targets)
install(DIRECTORY include/cairn TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${docs_dir})
install(EXPORT cairn-targets NAMESPACE cairn:: DESTINATION ${config_dir})

# A fetched GLM is installed too, in a folder where it hides no other copy.
set(bundled_glm_dir ${CMAKE_INSTALL_INCLUDEDIR}/cairn/bundled)
if(cairn_glm_SOURCE_DIR)
    install(DIRECTORY "${cairn_glm_SOURCE_DIR}/glm" DESTINATION ${bundled_glm_dir})
    install(FILES "${cairn_glm_SOURCE_DIR}/copying.txt" DESTINATION ${docs_dir} RENAME LICENSE.glm)
endif()

configure_package_config_file(cmake/cairn-config.cmake.in cairn-config.cmake
    INSTALL_DESTINATION ${config_dir} PATH_VARS bundled_glm_dir NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(cairn-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/cairn-config.cmake" "${PROJECT_BINARY_DIR}/cairn-config-version.cmake"
    DESTINATION ${config_dir})

# For pkg-config, a file for each library. Its paths start from its own place, so the install can be moved.
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
foreach(library IN LISTS libraries)
    set(name $<TARGET_FILE_BASE_NAME:${library}>)
    set(compile_flags "")
    set(link_flags "")
    if(library STREQUAL "cairn")
        set(compile_flags "${cairn_public_flags}")
        set(link_flags "${CMAKE_THREAD_LIBS_INIT} ${cairn_public_flags}")
        if(cairn_glm_SOURCE_DIR)
            string(APPEND compile_flags " -I\${includedir}/cairn/bundled")
        endif()
    endif()
    file(READ cmake/cairn.pc.in text)
    string(CONFIGURE "${text}" text @ONLY)
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/$<CONFIG>/${name}.pc" CONTENT "${text}")
    install(FILES "${PROJECT_BINARY_DIR}/$<CONFIG>/${name}.pc" DESTINATION ${pkgconfig_dir})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_VENDOR "The Cairn authors")
    set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
    include(CPack)
endif()
