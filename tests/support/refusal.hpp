#pragma once

#include <initializer_list>
#include <string_view>

#include <gtest/gtest.h>

#include <cairn/error.hpp>

namespace cairn::test {

// Whether the action throws an Error whose message has all the words.
template <class Action>
[[nodiscard]] testing::AssertionResult is_refused(std::initializer_list<std::string_view> words, const Action& action) {
    try {
        static_cast<void>(action());
    } catch (const Error& error) {
        for (const std::string_view word : words) {
            if (std::string_view(error.what()).find(word) == std::string_view::npos)
                return testing::AssertionFailure() << '"' << word << "\" is not in: " << error.what();
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "no error";
}

} // namespace cairn::test
