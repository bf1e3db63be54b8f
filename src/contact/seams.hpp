#pragma once

#include <optional>
#include <span>

#include "contact/narrowphase.hpp"

namespace cairn::detail {

// Finds ghost contacts. A shape that slides along one piece of a surface meets the next piece's corner or side,
// which the first piece in truth hides from it. Such a contact is given the normal of the surface instead.
// Pieces make a surface where they cannot move apart: all static shapes, and the shapes of any one body.
class Seams {
public:
    explicit Seams(Allocator allocator)
        : touches_(allocator), last_touches_(allocator), sliders_(allocator), group_(allocator), supports_(allocator),
          mended_(allocator) {}

    // Looks among touching contacts whose manifolds are new. Sets the normals of the ghosts, and lists them.
    void find_ghosts(const Narrowphase& stage, const IndexSet<BodyIndex>& compound_bodies,
                     std::span<const ContactIndex> list, Contacts& contacts, Array<ContactIndex>& ghosts);

private:
    // A contact between a shape, the slider, and a piece of a surface.
    struct Touch {
        std::uint32_t next = 0; // The slider's touch before this one, from 1; 0 for none.
        BodyIndex surface{};    // No index for static shapes.
        float gap = 0;
        std::uint32_t position = 0;
        ShapeIndex piece{};
        Vec normal{0, 0}; // Toward the slider.
    };

    // The plane of a contact, which the slider stays in front of.
    struct Support {
        Vec normal{0, 0};
        float height = 0; // Along the normal, from the slider's centre.
        float gap = 0;
        const Touch* touch = nullptr;
    };

    void mend_surface(const Narrowphase& stage, ShapeIndex shape, std::span<const Touch> touches,
                      std::span<const ContactIndex> list, Contacts& contacts, Array<ContactIndex>& ghosts);

    Array<Touch> touches_;
    Table<ShapeIndex, std::uint32_t> last_touches_; // Of each slider, as in Touch::next.
    IndexSet<ShapeIndex> sliders_;
    Array<Touch> group_; // One slider's.
    Array<Support> supports_;
    Array<std::uint8_t> mended_; // For each position of the list.
};

} // namespace cairn::detail
