file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "^tools/")
if(CAIRN_UNITY) # Reading the headers takes longer than compiling most sources.
    cairn_make_units(sources collision "core|simd|jobs|geometry|body|broadphase|contact")
    cairn_make_units(sources simulation "graph|solver|world|step")
    cairn_make_units(sources api "query|draw|save|api")
    cairn_make_units(sources game "game")
endif()
add_library(cairn STATIC ${sources})
add_library(cairn::cairn ALIAS cairn)

target_compile_features(cairn PUBLIC cxx_std_20)
target_include_directories(cairn
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE .)
target_link_libraries(cairn
    PUBLIC $<BUILD_INTERFACE:glm::glm> $<INSTALL_INTERFACE:glm::glm>
    PRIVATE $<BUILD_INTERFACE:cairn_highway> Threads::Threads)
if(CAIRN_TRACY)
    target_link_libraries(cairn PRIVATE $<BUILD_INTERFACE:Tracy::TracyClient> $<INSTALL_INTERFACE:Tracy::TracyClient>)
    target_compile_definitions(cairn PRIVATE CAIRN_TRACY)
endif()
cairn_set_flags(cairn)
cairn_shorten_build(cairn <chrono> <memory> <optional> <variant> <glm/vec2.hpp>)

set_target_properties(cairn PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    DEBUG_POSTFIX d                   # Debug and Release can be installed side by side.
    INTERPROCEDURAL_OPTIMIZATION OFF) # Code that is inlined into a game would take the game's floating-point rules.
