// What all of the C API shares: statuses, ids, vectors, and the rules for structs and arrays.
#pragma once

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__cplusplus)
#define CAIRN_LINKAGE extern "C"
#else
#define CAIRN_LINKAGE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define CAIRN_API CAIRN_LINKAGE __attribute__((visibility("default")))
#else
#define CAIRN_API CAIRN_LINKAGE
#endif

/// Marks a pointer that may be null: for the defaults, for a value that is unset, or for a result that is not wanted.
/// Any other null pointer is an error, but for an array of no items.
#define CAIRN_NULLABLE

/// A struct that begins with `size` may gain fields at its end. `TYPE_init(&value, sizeof value)` sets `size` and the
/// defaults, and is also needed before the library writes a result there. No byte past `size` is read or written, and
/// the fields that lie there have their defaults. In an array, each has the same `size`.
///
/// This defines `TYPE_default()`, which returns such a value.
#define CAIRN_DEFINE_DEFAULT(type)                                                                                     \
    static inline type type##_default(void) {                                                                          \
        type value;                                                                                                    \
        value.size = 0;                                                                                                \
        (void)type##_init(&value, sizeof value);                                                                       \
        return value;                                                                                                  \
    }

/// What a call that can fail returns. After an error it has changed nothing and written no result, unless stated.
/// A library built without exceptions prints the message and aborts where it would throw in C++.
typedef int32_t cairn_status;
enum {
    CAIRN_OK = 0,
    CAIRN_ERROR_MISUSE = 1,   ///< A null pointer, a stale id, a NaN, a value out of its range: `cairn::Error` in C++.
    CAIRN_ERROR_BAD_DATA = 2, ///< A bad hull, outline, chain or save: what the `try_` forms refuse in C++.
    /// A call that gives a list takes `items`, their `capacity`, and `count`, to which it writes their number.
    /// With too little room it returns this, and `count` is a capacity that suffices. Items that may gain fields also
    /// take their `item_size`, which is `sizeof *items`.
    CAIRN_ERROR_CAPACITY = 3,
    CAIRN_ERROR_OUT_OF_MEMORY = 4, ///< A world that was being changed can then only be restored or destroyed.
    CAIRN_ERROR_OTHER = 5          ///< The system refused a thread, or a callback threw. The same holds of the world.
};

/// The message of the calling thread's last error, which names the call and the argument; empty before the first.
/// It holds until that thread's next error.
CAIRN_API const char* cairn_last_error(void);

/// As `cairn::Version`.
typedef struct cairn_version {
    int32_t major;
    int32_t minor;
    int32_t patch;
} cairn_version;

/// Of the library that is linked. `CAIRN_VERSION_MAJOR` and the rest are those of the headers.
CAIRN_API cairn_status cairn_get_version(cairn_version* result);

/// A `cairn::World`. Calls that take it as const may run together.
typedef struct cairn_world cairn_world;

/// The bits of a `cairn::Id`. 0 is the null id.
typedef uint64_t cairn_body_id;
typedef uint64_t cairn_shape_id;
typedef uint64_t cairn_joint_id;

typedef struct cairn_vec2 {
    float x;
    float y;
} cairn_vec2;

/// A box along the world's axes.
typedef struct cairn_bounds {
    cairn_vec2 lower;
    cairn_vec2 upper;
} cairn_bounds;

/// Where a body's origin is, and its angle.
typedef struct cairn_draw_pose {
    cairn_vec2 position;
    float angle;
} cairn_draw_pose;

/// As in math.hpp. These cannot fail: NaN in gives NaN out.
CAIRN_API cairn_vec2 cairn_reflect(cairn_vec2 velocity, cairn_vec2 normal);
CAIRN_API float cairn_trig_sin(float angle);
CAIRN_API float cairn_trig_cos(float angle);
CAIRN_API float cairn_trig_atan2(float y, float x);

// NOLINTEND(modernize-*,readability-identifier-naming)
