# The playground: the testbed's scenes and commands, with a page in place of its window.
file(GLOB scenes CONFIGURE_DEPENDS ../scenes/*.cpp)
add_executable(cairn_playground playground.cpp ${scenes}
    ../files.cpp ../hand.cpp ../inspector.cpp ../pointer.cpp ../simulation.cpp ../testbed.cpp ../view/painter.cpp)
target_include_directories(cairn_playground PRIVATE ../..)
target_link_libraries(cairn_playground PRIVATE cairn::cairn cairn_scenes)
cairn_set_flags(cairn_playground)
cairn_shorten_build(cairn_playground <deque> <functional> <sstream> <cairn/cairn.hpp>)
target_compile_options(cairn_playground PRIVATE -Os)
target_link_options(cairn_playground PRIVATE --no-entry -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    -sEXPORTED_RUNTIME_METHODS=UTF8ToString,HEAPU8)

set(site "${PROJECT_BINARY_DIR}/playground")
set_target_properties(cairn_playground PROPERTIES OUTPUT_NAME cairn RUNTIME_OUTPUT_DIRECTORY "${site}")
foreach(file IN ITEMS index.html style.css page.js gestures.js renderer.js)
    configure_file(${file} "${site}/${file}" COPYONLY)
endforeach()
