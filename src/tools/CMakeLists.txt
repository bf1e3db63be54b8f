if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()

# The testbed's libraries come from the system, and are never fetched. It is built only where its target is named.
find_package(SDL2 2.0.20 CONFIG QUIET)
find_path(CAIRN_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_path(CAIRN_IMGUI_BACKEND_DIR NAMES imgui_impl_sdl2.h imgui_impl_sdl.h HINTS ${CAIRN_IMGUI_INCLUDE_DIR}
    PATH_SUFFIXES backends)
find_library(CAIRN_IMGUI_LIBRARY imgui)
find_path(CAIRN_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
find_library(CAIRN_STB_LIBRARY stb) # Debian's ImGui leaves its fonts to this. Elsewhere stb is headers alone.

set(missing "")
if(NOT TARGET SDL2::SDL2)
    list(APPEND missing "SDL2 2.0.20 (libsdl2-dev)")
endif()
if(NOT CAIRN_IMGUI_INCLUDE_DIR OR NOT CAIRN_IMGUI_BACKEND_DIR OR NOT CAIRN_IMGUI_LIBRARY)
    list(APPEND missing "Dear ImGui with its SDL backend (libimgui-dev)")
endif()
if(NOT CAIRN_STB_INCLUDE_DIR)
    list(APPEND missing "stb (libstb-dev)")
endif()
if(missing)
    list(JOIN missing ", " missing)
    message(STATUS "Cairn skips the testbed, which needs ${missing}")
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/web/[^/]*$")
add_executable(cairn_testbed EXCLUDE_FROM_ALL ${sources})
target_include_directories(cairn_testbed PRIVATE ..)
target_include_directories(cairn_testbed SYSTEM PRIVATE
    ${CAIRN_IMGUI_INCLUDE_DIR} ${CAIRN_IMGUI_BACKEND_DIR} ${CAIRN_STB_INCLUDE_DIR})
target_link_libraries(cairn_testbed PRIVATE cairn::cairn cairn_scenes ${CAIRN_IMGUI_LIBRARY}
    $<$<BOOL:${CAIRN_STB_LIBRARY}>:${CAIRN_STB_LIBRARY}> $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
cairn_set_flags(cairn_testbed)
cairn_shorten_build(cairn_testbed <deque> <functional> <sstream> <cairn/cairn.hpp>)
