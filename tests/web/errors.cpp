// Misuse can be caught, with its message, under the flags that cairn::cairn brings to Emscripten.
#include <cstdio>

#include <cairn/cairn.hpp>

int main() { // NOLINT(bugprone-exception-escape): an exception fails the check
    try {
        cairn::World().step(-1);
    } catch (const cairn::Error& error) {
        std::puts(error.what());
    }
}
