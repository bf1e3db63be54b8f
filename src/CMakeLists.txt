file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "^tools/")
if(CAIRN_UNITY) # Reading the headers takes longer than compiling most sources.
    cairn_make_units(sources collision "core|simd|jobs|geometry|body|broadphase|contact")
    cairn_make_units(sources simulation "graph|solver|world|step")
    cairn_make_units(sources api "query|draw|save|api")
    cairn_make_units(sources game "game")
    cairn_make_units(sources c "c")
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
target_compile_options(cairn PUBLIC ${cairn_public_flags})
target_link_options(cairn PUBLIC ${cairn_public_flags})
if(CAIRN_TRACY)
    target_link_libraries(cairn PRIVATE $<BUILD_INTERFACE:Tracy::TracyClient> $<INSTALL_INTERFACE:Tracy::TracyClient>)
    target_compile_definitions(cairn PRIVATE CAIRN_TRACY)
endif()
cairn_set_flags(cairn)
# The library's records are plain bytes, whatever a game asks of GLM for its own.
target_compile_options(cairn PRIVATE -UGLM_FORCE_CTOR_INIT)
if(EMSCRIPTEN) # A page is downloaded. Outside the kernels, the smallest code measures as fast as any.
    target_compile_options(cairn PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Oz>)
    foreach(source IN LISTS sources)
        cairn_has_kernels("${source}" has_kernels)
        if(has_kernels)
            set_source_files_properties("${source}" PROPERTIES
                COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3> SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
endif()
cairn_shorten_build(cairn <chrono> <memory> <optional> <variant> <glm/vec2.hpp>)

set_target_properties(cairn PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    DEBUG_POSTFIX d) # Debug and Release can be installed side by side.

# Code that is inlined into a game would take the game's floating-point rules.
set_target_properties(cairn PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" config)
    set_target_properties(cairn PROPERTIES INTERPROCEDURAL_OPTIMIZATION_${config} OFF)
endforeach()

add_subdirectory(c)
