#pragma once

/// The version of these headers. CMake and Conan read it from here.
#define CAIRN_VERSION_MAJOR 0
#define CAIRN_VERSION_MINOR 2
#define CAIRN_VERSION_PATCH 0
