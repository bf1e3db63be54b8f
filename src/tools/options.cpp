#include "tools/options.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace cairn::testbed {
namespace {

constexpr std::array<Layer, 8> all_layers{{{"shapes", &DrawOptions::shapes},
                                           {"joints", &DrawOptions::joints},
                                           {"contacts", &DrawOptions::contacts},
                                           {"impulses", &DrawOptions::impulses},
                                           {"bounds", &DrawOptions::bounds},
                                           {"centers", &DrawOptions::centers},
                                           {"islands", &DrawOptions::islands},
                                           {"sleep", &DrawOptions::sleep}}};

struct Argument {
    std::string flag;
    std::string value;

    [[noreturn]] void refuse(const std::string& rule) const {
        throw std::runtime_error(flag + " takes " + rule + ", but got '" + value + "'");
    }

    [[nodiscard]] std::vector<std::string> parts(char separator) const {
        std::vector<std::string> found;
        std::istringstream stream(value + separator);
        for (std::string part; std::getline(stream, part, separator);) found.push_back(part);
        return found;
    }

    template <class Number>
    [[nodiscard]] std::vector<Number> numbers(std::size_t count, char separator, Number least, Number most,
                                              const std::string& rule) const {
        std::vector<Number> found;
        for (const std::string& part : parts(separator)) {
            std::istringstream stream(part);
            Number number{};
            if (!(stream >> number) || !stream.eof() || number < least || number > most) refuse(rule);
            found.push_back(number);
        }
        if (found.size() != count) refuse(rule);
        return found;
    }

    [[nodiscard]] int integer(int least, int most) const {
        return numbers(1, ',', least, most,
                       "a whole number from " + std::to_string(least) + " to " + std::to_string(most))[0];
    }
};

void read_size(const Argument& argument, Options& options) {
    const auto size = argument.numbers(2, 'x', 64, 4096, "WIDTHxHEIGHT, each from 64 to 4096");
    options.width = size[0];
    options.height = size[1];
}

void read_view(const Argument& argument, Options& options) {
    const std::string rule = "LEFT,BOTTOM,RIGHT,TOP of a box with some area";
    const auto box = argument.numbers(4, ',', -1e9F, 1e9F, rule);
    if (box[0] >= box[2] || box[1] >= box[3]) argument.refuse(rule);
    options.view = Bounds{{box[0], box[1]}, {box[2], box[3]}};
}

void read_layers(const Argument& argument, Options& options) {
    std::string names;
    for (const Layer& layer : all_layers) {
        options.draw.*layer.shown = false;
        names.append(names.empty() ? "" : ",").append(layer.name);
    }
    for (const std::string& name : argument.parts(',')) {
        const auto layer = std::ranges::find(layers(), name, &Layer::name);
        if (layer == layers().end()) argument.refuse("some of " + names);
        options.draw.*layer->shown = true;
    }
}

struct Switch {
    std::string_view flag;
    bool Options::*field;
};

struct Setting {
    std::string_view flag;
    void (*read)(const Argument&, Options&);
};

constexpr std::array<Switch, 6> switches{{{"--help", &Options::help},
                                          {"-h", &Options::help},
                                          {"--list", &Options::list},
                                          {"--classic", &Options::classic},
                                          {"--paused", &Options::paused},
                                          {"--panel", &Options::panel}}};

constexpr std::array<Setting, 8> settings{{
    {"--open", [](const Argument& given, Options& options) { options.open = given.value; }},
    {"--png", [](const Argument& given, Options& options) { options.png = given.value; }},
    {"--save", [](const Argument& given, Options& options) { options.save = given.value; }},
    {"--steps", [](const Argument& given, Options& options) { options.steps = given.integer(0, 100'000'000); }},
    {"--threads", [](const Argument& given, Options& options) { options.threads = given.integer(1, 1024); }},
    {"--size", read_size},
    {"--view", read_view},
    {"--draw", read_layers},
}};

template <class Item, std::size_t Count>
const Item* find_flag(const std::array<Item, Count>& items, std::string_view flag) {
    for (const Item& item : items) {
        if (item.flag == flag) return &item;
    }
    return nullptr;
}

} // namespace

std::span<const Layer> layers() {
    return all_layers;
}

Options parse_options(std::span<char* const> arguments) {
    Options options;
    int scenes = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string word = arguments[i];
        const std::size_t equals = word.find('=');
        if (!word.starts_with('-')) {
            options.scene = word;
            ++scenes;
        } else if (const Switch* toggle = find_flag(switches, word)) {
            options.*toggle->field = true;
        } else if (const Setting* setting = find_flag(settings, word.substr(0, equals))) {
            Argument argument{word.substr(0, equals), {}};
            if (equals != std::string::npos) {
                argument.value = word.substr(equals + 1);
            } else if (i + 1 < arguments.size() && !std::string_view(arguments[i + 1]).starts_with("--")) {
                argument.value = arguments[++i];
            }
            if (argument.value.empty()) throw std::runtime_error(argument.flag + " needs a value; see --help");
            setting->read(argument, options);
        } else {
            throw std::runtime_error("there is no option '" + word + "'; see --help");
        }
    }
    if (scenes + static_cast<int>(!options.open.empty()) > 1)
        throw std::runtime_error("name one scene, or one file with --open; see --help");
    return options;
}

std::string_view usage() {
    return R"(Usage: cairn_testbed [SCENE | --open FILE] [OPTION...]

Shows a scene in a window. With --png or --save it needs no display: it takes the steps, writes the file and ends.

  --list            List the scenes.
  --open FILE       Open the bytes of World::save().
  --steps N         Take N steps of 1/60 s first.
  --png FILE        Write a picture.
  --save FILE       Write the world.
  --size WxH        Of the window or the picture, in pixels (1280x720).
  --view L,B,R,T    The part of the world to show: left, bottom, right, top.
  --draw LIST       Some of shapes,joints,contacts,impulses,bounds,centers,islands,sleep (shapes,joints,sleep).
  --classic         Use SolverSettings::classic().
  --threads N       Share each step among N threads (1).
  --paused          Open the window paused.
  --panel           Put the panel in the picture too.
  --help            Print this. The panel lists the keys.
)";
}

} // namespace cairn::testbed
