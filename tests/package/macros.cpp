// The public headers must compile after X11's headers and the macros of windows.h.

// Each platform's standard library copes with its own macros, so those headers come before the ones of Windows.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <memory_resource>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

// NOLINTBEGIN
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define pascal
#define cdecl
#define small char
#define hyper long long
#define interface struct
#define IN
#define OUT
#define OPTIONAL
#define ERROR 0
#define DELETE 0x10000
#define INFINITE 0xFFFFFFFF
#define Yield()
// NOLINTEND

#include <cairn/cairn.hpp>
