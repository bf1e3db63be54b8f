#pragma once

#include "world/editor.hpp"

namespace cairn::detail {

// For the bodies that have trees: gives a proxy to each shape that may meet another in this step, and takes it from
// those that no longer need one. It costs in proportion to the other shapes within such a body's bounds.
class ProxyStage {
public:
    explicit ProxyStage(Allocator allocator) : others_(allocator), own_(allocator), wanted_(allocator) {}

    void run(Editor& editor);

private:
    class SweptCompound;

    void look_near(const Editor& editor, const SweptCompound& compound, ShapeIndex other, const Aabb& box);
    void meet_proxies(const Editor& editor, const SweptCompound& compound, bool with_static);
    void meet_compound(const Editor& editor, const SweptCompound& compound, const SweptCompound& other);

    Array<ShapeIndex> others_;
    Array<ShapeIndex> own_;
    IndexSet<ShapeIndex> wanted_;
};

} // namespace cairn::detail
