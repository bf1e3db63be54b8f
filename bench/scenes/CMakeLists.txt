add_library(cairn_scenes STATIC scenes.cpp pile_games.cpp machine_games.cpp load.cpp)
target_include_directories(cairn_scenes PUBLIC ..)
target_link_libraries(cairn_scenes PUBLIC cairn::cairn)
cairn_set_flags(cairn_scenes)
if(NOT MSVC) # Building a scene is never timed.
    set_source_files_properties(pile_games.cpp machine_games.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
