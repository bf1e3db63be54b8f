// Makes an example fail, as a test, where the manual's claim about it does not hold.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void check(bool holds, const char* claim) {
    std::printf("%s: %s\n", holds ? "As expected" : "Wrong", claim);
    if (!holds) std::exit(EXIT_FAILURE);
}
