#include "contact/seams.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace cairn::detail {
namespace {

// Bounds the work for a shape that touches very many pieces.
constexpr std::size_t most_supports = 8;

// A shape at its anchor, seen from some origin.
class Placed {
public:
    Placed(const Narrowphase& stage, ShapeIndex shape, Vec origin)
        : convex_(stage.cores.convex(shape)), turn_(stage.motions.anchors[stage.cores[shape].body].turn),
          center_(stage.motions.anchors[stage.cores[shape].body].center - origin),
          local_center_(stage.motions.frames[stage.cores[shape].body].local_center) {}

    [[nodiscard]] std::size_t face_count() const { return convex_.vertices.size() > 1 ? convex_.vertices.size() : 0; }
    [[nodiscard]] Vec normal(std::size_t face) const { return rotate(turn_, convex_.vertices[face].normal); }

    // How far the shape reaches along `direction` at one vertex, and at any.
    [[nodiscard]] float height(Vec direction, std::size_t vertex) const {
        const Vec point = convex_.vertices[vertex % convex_.vertices.size()].point;
        return dot(direction, center_ + rotate(turn_, point - local_center_)) + convex_.radius;
    }
    [[nodiscard]] float height(Vec direction) const {
        float most = height(direction, 0);
        for (std::size_t vertex = 1; vertex < convex_.vertices.size(); ++vertex)
            most = std::max(most, height(direction, vertex));
        return most;
    }

    [[nodiscard]] bool has_face_along(Vec direction) const;

private:
    Convex convex_;
    Vec turn_;
    Vec center_;
    Vec local_center_;
};

bool same_direction(Vec a, Vec b) {
    return dot(a, b) > 0 && std::abs(cross(a, b)) < 1e-5F;
}

bool Placed::has_face_along(Vec direction) const {
    for (std::size_t face = 0; face < face_count(); ++face) {
        if (same_direction(normal(face), direction)) return true;
    }
    return false;
}

// The normal that a piece ought to have, given the plane of another that holds the slider; or nothing for its own.
// `ahead` is the slider's travel up to where a fast pair was compared.
template <class Support>
std::optional<Vec> true_normal(const Placed& slider, const Placed& piece, Vec normal, Vec ahead, const Support& support,
                               const Tolerances& tolerances) {
    if (same_direction(normal, support.normal)) return std::nullopt;
    if (dot(normal, support.normal) > 0.9F && piece.has_face_along(normal)) return std::nullopt;

    // A face that rises from the plane, and that the slider is in front of: the surface goes on there.
    // So it does with any face that starts there, where the pair was compared at a place beyond the plane.
    const bool overshot = ahead != Vec{0, 0} && !piece.has_face_along(normal) &&
                          support.gap + dot(ahead, support.normal) < std::min(support.gap, 0.0F) - tolerances.flush;
    const float level = support.height + tolerances.flush;
    std::optional<Vec> best;
    float best_clearance = std::min(support.gap, 0.0F) - tolerances.flush;
    for (std::size_t face = 0; face < piece.face_count() && (overshot || support.gap < tolerances.margin); ++face) {
        const Vec outward = piece.normal(face);
        if (dot(outward - normal, support.normal) < 0 || (!overshot && dot(outward, support.normal) < 0.05F)) continue;
        if (std::min(piece.height(support.normal, face), piece.height(support.normal, face + 1)) > level) continue;
        if (const float clearance = -slider.height(-outward) - piece.height(outward, face);
            clearance > best_clearance) {
            best_clearance = clearance;
            best = outward;
        }
    }
    if (best) return same_direction(*best, normal) ? std::nullopt : best;

    // Or the whole piece is behind the plane.
    return piece.height(support.normal) <= level ? std::optional(support.normal) : std::nullopt;
}

} // namespace

void Seams::find_ghosts(const Narrowphase& stage, const IndexSet<BodyIndex>& compound_bodies,
                        std::span<const ContactIndex> list, Contacts& contacts, Array<ContactIndex>& ghosts) {
    touches_.clear();
    for (std::uint32_t position = 0; position < list.size(); ++position) {
        const ContactIndex contact = list[position];
        const Pairing& pairing = contacts.pairings[contact];
        const auto add = [&](ShapeIndex slider, BodyIndex surface, ShapeIndex piece, float sign) {
            const Gaps& gaps = contacts.manifolds[contact].gaps;
            touches_.push_back({slider, surface, std::min(gaps.first, gaps.second), position, piece,
                                contacts.manifolds[contact].axis.normal * sign});
        };
        if (stage.motions.types[pairing.body_a] == BodyType::Static) {
            add(pairing.shape_b, no_index<BodyIndex>, pairing.shape_a, 1);
        } else if (compound_bodies.contains(pairing.body_a)) {
            add(pairing.shape_b, pairing.body_a, pairing.shape_a, 1);
        }
        if (compound_bodies.contains(pairing.body_b)) add(pairing.shape_a, pairing.body_b, pairing.shape_b, -1);
    }
    std::ranges::sort(touches_, {}, [](const Touch& touch) {
        return std::tuple(touch.slider, touch.surface, std::isnan(touch.gap) ? 0 : touch.gap, touch.position);
    });

    ghosts.clear();
    mended_.assign(list.size(), 0);
    for (auto first = touches_.begin(); first != touches_.end();) {
        const auto last = std::find_if(first, touches_.end(), [&](const Touch& touch) {
            return touch.slider != first->slider || touch.surface != first->surface;
        });
        if (last - first > 1) mend_surface(stage, {first, last}, list, contacts, ghosts);
        first = last;
    }
}

// The touches are one slider's, with the nearest first.
void Seams::mend_surface(const Narrowphase& stage, std::span<const Touch> touches, std::span<const ContactIndex> list,
                         Contacts& contacts, Array<ContactIndex>& ghosts) {
    if (std::ranges::all_of(touches,
                            [&](const Touch& touch) { return same_direction(touch.normal, touches[0].normal); }))
        return;
    const Vec origin = stage.motions.anchors[stage.cores[touches[0].slider].body].center;
    const Placed slider(stage, touches[0].slider, origin);

    supports_.clear();
    for (const Touch& touch : touches) {
        const bool known = std::ranges::any_of(
            supports_, [&](const Support& support) { return same_direction(support.normal, touch.normal); });
        if (known || mended_[touch.position] != 0 || supports_.size() == most_supports) continue;
        const float height = Placed(stage, touch.piece, origin).height(touch.normal);
        if (-slider.height(-touch.normal) - height > touch.gap - stage.tolerances.flush) {
            supports_.push_back({touch.normal, height, touch.gap, touch.position});
        }
    }

    const auto travel_of = [&](ShapeIndex shape) { return stage.motions.sweeps[stage.cores[shape].body].travel; };
    const auto mended_normal = [&](const Touch& touch) -> std::optional<Vec> {
        const Placed piece(stage, touch.piece, origin);
        const Vec ahead =
            (travel_of(touch.slider) - travel_of(touch.piece)) * contacts.manifolds[list[touch.position]].gaps.time;
        for (const Support& support : supports_) {
            if (const auto normal = true_normal(slider, piece, touch.normal, ahead, support, stage.tolerances))
                return normal;
        }
        return std::nullopt;
    };

    // A support that is itself a ghost hides nothing. The farthest go first, so that of two that hide each other the
    // nearer stays.
    for (auto support = supports_.end(); support != supports_.begin();) {
        --support;
        if (mended_normal(*std::ranges::find(touches, support->position, &Touch::position))) {
            support = supports_.erase(support);
        }
    }

    for (const Touch& touch : touches) {
        if (mended_[touch.position] != 0) continue;
        if (const auto normal = mended_normal(touch)) {
            const ContactIndex contact = list[touch.position];
            contacts.manifolds[contact].axis.normal =
                contacts.pairings[contact].shape_a == touch.piece ? *normal : -*normal;
            mended_[touch.position] = 1;
            ghosts.push_back(contact);
        }
    }
}

} // namespace cairn::detail
