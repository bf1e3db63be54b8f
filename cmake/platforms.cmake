# What some platforms need. docs/platforms.md has the reasons at length.

# Apple's C++ library has std::pmr only from these versions, and an older system would refuse the game as it loads.
if(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
    set(oldest_Darwin 14)
    set(oldest_iOS 17)
    set(oldest_tvOS 17)
    set(oldest_watchOS 10)
    set(oldest ${oldest_${CMAKE_SYSTEM_NAME}})
    if(oldest AND CMAKE_OSX_DEPLOYMENT_TARGET VERSION_LESS oldest)
        message(FATAL_ERROR "Cairn uses std::pmr, so CMAKE_OSX_DEPLOYMENT_TARGET must be at least ${oldest}, "
            "but is ${CMAKE_OSX_DEPLOYMENT_TARGET}")
    endif()
endif()

if(EMSCRIPTEN)
    set(CAIRN_BUILD_SHARED_C OFF) # A module is linked whole.
    # By default nothing can catch an exception there. A game that has chosen a way itself keeps it.
    if(NOT CMAKE_CXX_FLAGS MATCHES "exceptions")
        set(cairn_public_flags -fwasm-exceptions)
    endif()
endif()
