#pragma once

#include <optional>
#include <span>

#include "contact/narrowphase.hpp"
#include "jobs/per_worker.hpp"

namespace cairn::detail {

// Finds ghost contacts. A shape that slides along one piece of a surface meets the next piece's corner or side,
// although the first piece covers it. Such a contact is given the normal of the surface instead.
// Pieces make a surface where they cannot move apart: all static shapes, and the shapes of any one body.
class Seams {
public:
    struct Input {
        const Narrowphase& stage;
        const IndexSet<BodyIndex>& compound_bodies;
        std::span<const ContactIndex> list; // Within the margin, and with new manifolds.
        Contacts& contacts;
    };

    explicit Seams(Allocator allocator)
        : scratch_(allocator), links_(allocator), last_links_(allocator), sliders_(allocator), is_mended_(allocator) {}

    // Sets the normals of the ghosts, and lists them in no fixed order.
    void find_ghosts(const Input& input, Workers& workers, Array<ContactIndex>& ghosts);

private:
    // A contact between a shape, the slider, and a piece of a surface.
    struct Link {
        std::uint32_t next = 0; // The slider's link before this one, from 1; 0 for none.
        ShapeIndex slider{};
        BodyIndex surface{}; // No index for static shapes.
        std::uint32_t position = 0;
    };

    // The same, with what its manifold says.
    struct Touch {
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

    struct Scratch {
        Allocator allocator;
        Array<Link> links{allocator};    // One slider's,
        Array<Touch> touches{allocator}; // and those on one surface.
        Array<Support> supports{allocator};
        Array<ContactIndex> ghosts{allocator};
    };

    void link_sliders(const Input& input, bool later_surfaces);
    void mend_slider(const Input& input, ShapeIndex slider, Scratch& own);
    void mend_surface(const Input& input, ShapeIndex shape, Scratch& own);

    PerWorker<Scratch> scratch_;
    Array<Link> links_;
    Table<ShapeIndex, std::uint32_t> last_links_; // Of each slider, as in Link::next.
    Array<ShapeIndex> sliders_;                   // Those with several links.
    Array<std::uint8_t> is_mended_;               // For each position of the list.
};

} // namespace cairn::detail
