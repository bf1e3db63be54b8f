#include "tools/files.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <vector>

#include <cairn/error.hpp>

namespace cairn::testbed {

void write_file(const std::string& path, std::span<const std::byte> bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!file.flush()) throw std::runtime_error("cannot write '" + path + "': " + std::strerror(errno));
}

World read_world(const std::string& path) {
    const auto failure = [&](const std::string& why) {
        return std::runtime_error("cannot open '" + path + "': " + why);
    };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw failure(error.message());
    std::vector<std::byte> bytes(static_cast<std::size_t>(size));
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
        throw failure(std::strerror(errno));
    try {
        return World::load(bytes);
    } catch (const Error& refusal) {
        throw failure(refusal.what());
    }
}

} // namespace cairn::testbed
