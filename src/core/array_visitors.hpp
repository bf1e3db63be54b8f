// A store lists its arrays once, in `for_each_array`, for a visitor such as the one that gives them their memory.
#pragma once

namespace cairn::detail {

template <class Derived>
class ArrayVisitor {
public:
    template <class... Parts>
    void operator()(const Parts&... parts) {
        (visit(parts), ...);
    }

private:
    template <class Part>
    void visit(const Part& part) {
        if constexpr (requires { part.for_each_array(*this); }) {
            part.for_each_array(*this);
        } else {
            static_cast<Derived&>(*this).add(part);
        }
    }
};

} // namespace cairn::detail
