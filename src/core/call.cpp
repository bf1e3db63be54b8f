#include "core/call.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include <cairn/error.hpp>

namespace cairn::detail {
namespace {

std::string broken_rule(std::string_view field, std::string_view rule, std::string_view value) {
    return std::string(field).append(" must be ").append(rule).append(", but is ").append(value);
}

} // namespace

std::string text_of(double value) {
    if (is_nan(value)) return "nan";
    std::array<char, 32> digits{};
    const int count = std::snprintf(digits.data(), digits.size(), "%.7g", value);
    return {digits.data(), static_cast<std::size_t>(count)};
}

std::string text_of(Vec value) {
    return std::string("(").append(text_of(widen(value).x)).append(", ").append(text_of(widen(value).y)).append(")");
}

void Call::fail(std::string_view problem) const {
    const std::string message = std::string("cairn: ").append(name_).append(": ").append(problem);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(message);
#else
    std::fprintf(stderr, "%s\n", message.c_str());
    std::abort();
#endif
}

void Call::fail(std::string_view field, std::string_view rule, std::string_view value) const {
    fail(broken_rule(field, rule, value));
}

void Call::reject(std::string_view problem) const {
    if (problem_ == nullptr) fail(problem);
    if (problem_->empty()) *problem_ = problem;
}

void Call::reject(std::string_view field, std::string_view rule, std::string_view value) const {
    reject(broken_rule(field, rule, value));
}

} // namespace cairn::detail
