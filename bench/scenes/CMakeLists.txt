add_library(cairn_scenes STATIC scenes.cpp load.cpp)
target_include_directories(cairn_scenes PUBLIC ..)
target_link_libraries(cairn_scenes PUBLIC cairn::cairn)
cairn_set_flags(cairn_scenes)
