// cairn_fuzz_seeds FOLDER COUNT LENGTH: writes random inputs for a fuzzer, which are the same every time.
#include <filesystem>
#include <fstream>
#include <string>

#include "support/random.hpp"

int main(int count, char** arguments) {
    if (count != 4) return EXIT_FAILURE;
    const std::filesystem::path folder = arguments[1];
    std::filesystem::create_directories(folder);
    cairn::test::Random random(1);
    for (int number = std::stoi(arguments[2]); number > 0; --number) {
        std::ofstream file(folder / std::to_string(number), std::ios::binary);
        for (int left = std::stoi(arguments[3]); left > 0; --left) file.put(static_cast<char>(random.index(256)));
        if (!file.flush()) return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
