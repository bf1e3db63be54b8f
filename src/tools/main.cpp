#include <cstdlib>
#include <iomanip>
#include <iostream>

#include <SDL_main.h>

#include "tools/view/picture.hpp"
#include "tools/window.hpp"

namespace cairn::testbed {
namespace {

void list_scenes() {
    for (const SceneGroup& group : scene_groups()) {
        std::cout << group.name << '\n';
        for (const SceneEntry& entry : group.scenes)
            std::cout << "  " << std::left << std::setw(15) << entry.name << entry.about << '\n';
    }
}

void run(const Options& options) {
    if (options.help) {
        std::cout << usage();
        return;
    }
    if (options.list) return list_scenes();

    Testbed testbed(options);
    if (options.wants_window()) return run_window(testbed, options.width, options.height);
    if (!options.png.empty()) write_picture(testbed, options.png, options.width, options.height);
    if (!options.save.empty()) testbed.save_file(options.save);
    std::cout << testbed.status() << '\n';
}

} // namespace
} // namespace cairn::testbed

int main(int argc, char** argv) {
    try {
        cairn::testbed::run(cairn::testbed::parse_options({argv + 1, argv + argc}));
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::cerr << "cairn_testbed: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
