// Zones for the Tracy profiler. Without the CMake option CAIRN_TRACY they compile to nothing.
#pragma once

#ifdef CAIRN_TRACY
#include <tracy/Tracy.hpp>
#define CAIRN_TRACE(name) ZoneScopedN(name)
#else
#define CAIRN_TRACE(name) static_cast<void>(0)
#endif
