#include "c/marshal/entry.hpp"

#include <algorithm>
#include <cstdio>
#include <new>
#include <string>

#include <cairn/error.hpp>

#include "c/marshal/handles.hpp"
#include "core/call.hpp"

namespace cairn::capi {
namespace {

// An array, so that reporting a lack of memory needs none.
thread_local std::array<char, 512> last_message{};
// The calls on this thread that hold a world, from the innermost.
thread_local const Entry* innermost = nullptr;

// Drops "cairn: World::step: ", since the C function's name takes its place. A hook's name says whose value was bad.
[[maybe_unused]] std::string_view problem_in(std::string_view message) {
    constexpr std::string_view prefix = "cairn: ";
    if (!message.starts_with(prefix)) return message;
    message.remove_prefix(prefix.size());
    const std::size_t colon = message.find(": ");
    if (colon != std::string_view::npos && !message.starts_with("ContactHooks")) message.remove_prefix(colon + 2);
    return message;
}

} // namespace

Entry::~Entry() {
    if (worlds_[0] != nullptr) innermost = outer_;
}

void Entry::fail(std::string_view argument, std::string_view problem) const {
    detail::Call(name_).fail(std::string(argument).append(" ").append(problem));
}

void Entry::fail(std::string_view argument, std::string_view rule, double value) const {
    detail::Call(name_).fail(argument, rule, detail::text_of(value));
}

void Entry::fail_null(const char* argument) const {
    fail(argument, "must not be null");
}

void Entry::decline(cairn_status status, std::string_view problem) noexcept {
    status_ = status;
    const auto length = static_cast<int>(std::min<std::size_t>(problem.size(), 440));
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its length is given.
    std::snprintf(last_message.data(), last_message.size(), "%.64s: %.*s", name_, length, problem.data());
}

void Entry::check_size(std::string_view argument, std::size_t size, std::size_t largest, std::size_t unit) const {
    if (size > 0 && size <= largest && size % unit == 0) return;
    fail(std::string("the size of ").append(argument),
         detail::text_of(static_cast<double>(largest)).append(", or that of an earlier release"),
         static_cast<double>(size));
}

const World& Entry::read(const cairn_world* world, const char* argument) {
    need(argument, world);
    if (worlds_[0] == nullptr) {
        outer_ = innermost;
        innermost = this;
        worlds_[0] = world;
    } else {
        worlds_[1] = world;
    }
    return world->world;
}

World& Entry::edit(cairn_world* world) {
    check_free(world);
    static_cast<void>(read(world));
    return world->world;
}

void Entry::check_free(const cairn_world* world) const {
    need("world", world);
    for (const Entry* call = innermost; call != nullptr; call = call->outer_) {
        if (call != this && (call->worlds_[0] == world || call->worlds_[1] == world))
            fail("world", std::string("cannot be changed from within ").append(call->name_));
    }
}

cairn_status run(const char* name, const void* closure, void (*work)(const void*, Entry&)) {
    Entry call(name);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        work(closure, call);
    } catch (const Error& error) {
        call.decline(CAIRN_ERROR_MISUSE, problem_in(error.what()));
    } catch (const std::bad_alloc&) {
        call.decline(CAIRN_ERROR_OUT_OF_MEMORY, "out of memory");
    } catch (const std::length_error&) {
        call.decline(CAIRN_ERROR_OUT_OF_MEMORY, "an array is too long for memory");
    } catch (const std::exception& error) {
        call.decline(CAIRN_ERROR_OTHER, error.what());
    } catch (...) {
        call.decline(CAIRN_ERROR_OTHER, "a callback threw an exception");
    }
#else
    work(closure, call);
#endif
    return call.status();
}

} // namespace cairn::capi

const char* cairn_last_error() {
    return cairn::capi::last_message.data();
}
