// One call of the C API: its checks of pointers, and the status that it returns in place of an exception.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <cairn/cairn.h>
#include <cairn/world.hpp>

namespace cairn::capi {

class Entry {
public:
    explicit Entry(const char* name) : name_(name) {}
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry();

    // Misuse. These throw, or print and abort where there are no exceptions.
    [[noreturn]] void fail(std::string_view argument, std::string_view problem) const;
    [[noreturn]] void fail(std::string_view argument, std::string_view rule, double value) const;
    [[noreturn]] void fail_null(const char* argument) const;

    // Sets the status and the message, and returns: for what is no error in C++.
    void decline(cairn_status status, std::string_view problem) noexcept;
    [[nodiscard]] cairn_status status() const { return status_; }

    template <class Value>
    Value& need(const char* argument, Value* pointer) const { // NOLINT(modernize-use-nodiscard): it also just checks
        if (pointer == nullptr) fail_null(argument);
        return *pointer;
    }

    // Error unless the caller's size of a struct is one that a release up to this one could have given it.
    void check_size(std::string_view argument, std::size_t size, std::size_t largest, std::size_t unit = 4) const;

    // These keep this thread's callbacks from changing the world until the call ends.
    [[nodiscard]] const World& read(const cairn_world* world, const char* argument = "world");
    [[nodiscard]] World& edit(cairn_world* world);
    // Error where a call that is under way on this thread has read or edited the world.
    void check_free(const cairn_world* world) const;

private:
    const char* name_;
    cairn_status status_ = CAIRN_OK;
    std::array<const cairn_world*, 2> worlds_{};
    const Entry* outer_ = nullptr;
};

// The one place that catches exceptions.
[[nodiscard]] cairn_status run(const char* name, const void* closure, void (*work)(const void*, Entry&));

template <class Work>
[[nodiscard]] cairn_status guard(const char* name, const Work& work) {
    return run(name, &work, [](const void* closure, Entry& call) { (*static_cast<const Work*>(closure))(call); });
}

} // namespace cairn::capi
