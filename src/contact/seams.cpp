#include "contact/seams.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/partition.hpp"

namespace cairn::detail {
namespace {

// A shape at its cached pose, seen from some origin.
class Placed {
public:
    Placed(const Narrowphase& stage, ShapeIndex shape, Vec origin)
        : convex_(stage.cores.convex(shape)), turn_(stage.motions.cached_poses[stage.cores[shape].body].rotation),
          center_(stage.motions.cached_poses[stage.cores[shape].body].center - origin),
          local_center_(stage.motions.frames[stage.cores[shape].body].local_center) {}

    [[nodiscard]] std::span<const Vertex> faces() const {
        return convex_.vertices.size() > 1 ? convex_.vertices : std::span<const Vertex>();
    }
    [[nodiscard]] Vec to_local(Vec direction) const { return rotate({turn_.x, -turn_.y}, direction); }
    [[nodiscard]] Vec to_world(Vec direction) const { return rotate(turn_, direction); }

    // How far the shape reaches along `direction` at one point of its core, and at any.
    [[nodiscard]] float height(Vec direction, Vec point) const {
        return dot(direction, center_) + dot(to_local(direction), point - local_center_) + convex_.radius;
    }
    [[nodiscard]] float height(Vec direction) const {
        float most = -Gaps::absent;
        for (const Vertex& vertex : convex_.vertices) most = std::max(most, height(direction, vertex.point));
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
    return std::abs(cross(a, b)) < tuning::same_normal && dot(a, b) > 0;
}

bool Placed::has_face_along(Vec direction) const {
    return std::ranges::any_of(
        faces(), [local = to_local(direction)](const Vertex& face) { return same_direction(face.normal, local); });
}

// The normal that a piece ought to have, given the plane of another that holds the slider; or nothing for its own.
// `ahead` is the slider's travel up to where a fast pair was compared.
template <class Support>
std::optional<Vec> true_normal(const Placed& slider, const Placed& piece, Vec normal, Vec ahead, const Support& support,
                               const Tolerances& tolerances) {
    if (same_direction(normal, support.normal)) return std::nullopt;
    if (dot(normal, support.normal) > tuning::gentle_bend && piece.has_face_along(normal)) return std::nullopt;

    // A face that rises from the plane, and that the slider is in front of: the surface goes on there.
    // So it does with any face that starts there, where the pair was compared at a place beyond the plane.
    const bool overshot = ahead != Vec{0, 0} && !piece.has_face_along(normal) &&
                          support.gap + dot(ahead, support.normal) < std::min(support.gap, 0.0F) - tolerances.flush;
    const float level = support.height + tolerances.flush;
    std::optional<Vec> best;
    float best_clearance = std::min(support.gap, 0.0F) - tolerances.flush;
    const std::span<const Vertex> faces = piece.faces();
    for (std::size_t face = 0; face < faces.size() && (overshot || support.gap < tolerances.margin); ++face) {
        const Vec outward = piece.to_world(faces[face].normal);
        const Vec start = faces[face].point;
        const Vec end = faces[face + 1 < faces.size() ? face + 1 : 0].point;
        const bool rises = both(dot(outward - normal, support.normal) >= 0,
                                either(overshot, dot(outward, support.normal) >= tuning::least_rise));
        if (!both(rises, std::min(piece.height(support.normal, start), piece.height(support.normal, end)) <= level))
            continue;
        if (const float clearance = -slider.height(-outward) - piece.height(outward, start);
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
    grow(last_touches_, stage.cores.table().size());
    sliders_.cover(last_touches_.size());
    const auto add = [&](std::uint32_t position, ShapeIndex slider, BodyIndex surface, ShapeIndex piece, float sign) {
        const Manifold& manifold = contacts.manifolds[list[position]];
        const float gap = std::min(manifold.gaps.first, manifold.gaps.second);
        touches_.push_back(
            {last_touches_[slider], surface, std::isnan(gap) ? 0 : gap, position, piece, manifold.axis.normal * sign});
        last_touches_[slider] = size32(touches_);
        sliders_.insert(slider);
    };
    for (std::uint32_t position = 0; position < list.size(); ++position) {
        const Pairing& pairing = contacts.pairings[list[position]];
        const bool is_static = stage.motions.types[pairing.body_a] == BodyType::Static;
        if (is_static || compound_bodies.contains(pairing.body_a))
            add(position, pairing.shape_b, is_static ? no_index<BodyIndex> : pairing.body_a, pairing.shape_a, 1);
        if (compound_bodies.contains(pairing.body_b))
            add(position, pairing.shape_a, pairing.body_b, pairing.shape_b, -1);
    }

    ghosts.clear();
    mended_.assign(list.size(), 0);
    sliders_.drain([&](ShapeIndex slider) {
        group_.clear();
        for (std::uint32_t next = std::exchange(last_touches_[slider], 0); next != 0; next = touches_[next - 1].next)
            group_.push_back(touches_[next - 1]);
        const auto shares_its_surface = [&](const Touch& touch) {
            return std::ranges::count(group_, touch.surface, &Touch::surface) > 1;
        };
        if (std::ranges::none_of(group_, shares_its_surface)) return;
        std::ranges::sort(group_, {},
                          [](const Touch& touch) { return std::tuple(touch.surface, touch.gap, touch.piece); });
        for (auto first = group_.begin(); first != group_.end();) {
            const auto last =
                std::find_if(first, group_.end(), [&](const Touch& touch) { return touch.surface != first->surface; });
            if (last - first > 1) mend_surface(stage, slider, {first, last}, list, contacts, ghosts);
            first = last;
        }
    });
}

// The touches are one slider's, with the nearest first.
void Seams::mend_surface(const Narrowphase& stage, ShapeIndex shape, std::span<const Touch> touches,
                         std::span<const ContactIndex> list, Contacts& contacts, Array<ContactIndex>& ghosts) {
    if (std::ranges::all_of(touches,
                            [&](const Touch& touch) { return same_direction(touch.normal, touches[0].normal); }))
        return;
    const Vec origin = stage.motions.cached_poses[stage.cores[shape].body].center;
    const Placed slider(stage, shape, origin);

    supports_.clear();
    for (const Touch& touch : touches) {
        const bool known = std::ranges::any_of(
            supports_, [&](const Support& support) { return same_direction(support.normal, touch.normal); });
        if (known || mended_[touch.position] != 0 || supports_.size() == tuning::most_supports) continue;
        const float height = Placed(stage, touch.piece, origin).height(touch.normal);
        if (-slider.height(-touch.normal) - height > touch.gap - stage.tolerances.flush) {
            supports_.push_back({touch.normal, height, touch.gap, &touch});
        }
    }

    const auto travel_of = [&](ShapeIndex shape) { return stage.motions.sweeps[stage.cores[shape].body].travel; };
    const auto mended_normal = [&](const Touch& touch) -> std::optional<Vec> {
        const Placed piece(stage, touch.piece, origin);
        const Vec ahead =
            (travel_of(shape) - travel_of(touch.piece)) * contacts.manifolds[list[touch.position]].gaps.time;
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
        if (mended_normal(*support->touch)) {
            support = supports_.erase(support);
        }
    }

    for (const Touch& touch : touches) {
        if (mended_[touch.position] != 0 || std::ranges::count(supports_, &touch, &Support::touch) > 0) continue;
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
