#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "core/finite.hpp"
#include "core/float_mode.hpp"
#include "core/vec.hpp"

namespace cairn::detail {

[[nodiscard]] std::string text_of(double value);
[[nodiscard]] std::string text_of(Vec value);

// The scope of one public call: it sets the floating-point mode, and checks arguments in the call's name.
// Errors read "cairn: World::step: dt must be finite and not negative, but is -1".
class Call {
public:
    explicit Call(std::string_view name) : name_(name) {}
    Call(std::string_view name, FloatMode::Unneeded tag) : mode_(tag), name_(name) {}

    // For data that may be bad with no fault of the caller's: `require` notes its first failure there, and returns.
    Call(std::string_view name, std::string& problem) : name_(name), problem_(&problem) {}

    // Throws Error, or prints and aborts where there are no exceptions.
    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void fail(std::string_view field, std::string_view rule, std::string_view value) const;

    template <class Value>
    void require(bool holds, std::string_view field, std::string_view rule, Value value) const {
        if (holds) return;
        if constexpr (std::is_arithmetic_v<Value>) {
            reject(field, rule, text_of(static_cast<double>(value)));
        } else {
            reject(field, rule, text_of(value));
        }
    }

    void require(bool holds, std::string_view problem) const {
        if (!holds) reject(problem);
    }

    [[nodiscard]] bool has_problem() const { return problem_ != nullptr && !problem_->empty(); }

    void finite(std::string_view field, float value) const { require(is_finite(value), field, "finite", value); }

    // Also converts the vector to the library's own type.
    Vec finite(std::string_view field, const Vec2& value) const { // NOLINT(modernize-use-nodiscard)
        require(is_finite(value.x) && is_finite(value.y), field, "finite", to_vec(value));
        return to_vec(value);
    }

    void positive(std::string_view field, float value) const {
        require(is_finite(value) && value > 0, field, "finite and positive", value);
    }

    void not_negative(std::string_view field, float value) const {
        require(is_finite(value) && value >= 0, field, "finite and not negative", value);
    }

    void fraction(std::string_view field, float value) const {
        require(value >= 0 && value <= 1, field, "from 0 to 1", value);
    }

private:
    void reject(std::string_view problem) const;
    void reject(std::string_view field, std::string_view rule, std::string_view value) const;

    FloatMode mode_;
    std::string_view name_;
    std::string* problem_ = nullptr;
};

} // namespace cairn::detail
