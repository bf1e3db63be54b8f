#include "contact/seams.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/branchless.hpp"
#include "core/finite.hpp"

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

// Between two compound bodies, each is a surface for the other's shape. So there are two rounds, in each of which a
// contact has at most one slider, and threads can take the sliders in any order.
void Seams::find_ghosts(const Input& input, Workers& workers, Array<ContactIndex>& ghosts) {
    ghosts.clear();
    if (input.list.size() < 2) return;
    grow(last_links_, input.stage.cores.table().size());
    is_mended_.assign(input.list.size(), 0);
    scratch_.cover(workers);
    for (const bool later_surfaces : {true, false}) {
        if (later_surfaces && input.compound_bodies.empty()) continue;
        link_sliders(input, later_surfaces);
        workers.share(size32(sliders_), 64, [&](Range part, Worker worker) {
            for (const ShapeIndex slider : part.of(sliders_)) mend_slider(input, slider, scratch_[worker]);
        });
        for (const Link& link : links_) last_links_[link.slider] = 0;
    }
    scratch_.move_lists(&Scratch::ghosts, ghosts);
}

// A surface is later where it is not static, and its slider's body is static or has a lower index.
void Seams::link_sliders(const Input& input, bool later_surfaces) {
    grow(links_, input.list.size());
    sliders_.resize(input.list.size());
    std::uint32_t link_count = 0;
    std::size_t slider_count = 0;
    for (std::uint32_t position = 0; position < input.list.size(); ++position) {
        const Pairing& pairing = input.contacts.pairings[input.list[position]];
        const bool is_static = input.stage.motions.types[pairing.body_a] == BodyType::Static;
        const bool a_slides = either(is_static, pairing.body_a < pairing.body_b) == later_surfaces;
        const BodyIndex body = a_slides ? pairing.body_b : pairing.body_a;
        const bool on_static = both(is_static, !a_slides);
        if (!either(on_static, input.compound_bodies.contains(body))) continue;
        const ShapeIndex slider = a_slides ? pairing.shape_a : pairing.shape_b;
        const std::uint32_t before = last_links_[slider];
        links_[link_count] = {before, slider, on_static ? no_index<BodyIndex> : body, position};
        last_links_[slider] = ++link_count;
        sliders_[slider_count] = slider;
        slider_count += static_cast<std::size_t>(both(before != 0, links_[std::max(before, 1U) - 1].next == 0));
    }
    links_.resize(link_count);
    sliders_.resize(slider_count);
}

void Seams::mend_slider(const Input& input, ShapeIndex slider, Scratch& own) {
    own.links.clear();
    for (std::uint32_t next = last_links_[slider]; next != 0; next = links_[next - 1].next) {
        if (is_mended_[links_[next - 1].position] == 0) own.links.push_back(links_[next - 1]);
    }
    std::ranges::sort(own.links, {}, &Link::surface);
    for (auto first = own.links.begin(), last = first; first != own.links.end(); first = last) {
        last = std::find_if(first, own.links.end(), [&](const Link& link) { return link.surface != first->surface; });
        if (last - first < 2) continue;
        own.touches.clear();
        for (const Link& link : std::span(first, last)) {
            const Pairing& pairing = input.contacts.pairings[input.list[link.position]];
            const Manifold& manifold = input.contacts.manifolds[input.list[link.position]];
            const float gap = std::min(manifold.gaps.first, manifold.gaps.second);
            const bool b_slides = pairing.shape_b == slider;
            own.touches.push_back({is_nan(gap) ? 0 : gap, link.position, b_slides ? pairing.shape_a : pairing.shape_b,
                                   b_slides ? manifold.axis.normal : -manifold.axis.normal});
        }
        mend_surface(input, slider, own);
    }
}

void Seams::mend_surface(const Input& input, ShapeIndex shape, Scratch& own) {
    const Narrowphase& stage = input.stage;
    Contacts& contacts = input.contacts;
    const std::span<Touch> touches = own.touches;
    if (std::ranges::all_of(touches,
                            [&](const Touch& touch) { return same_direction(touch.normal, touches[0].normal); }))
        return;
    std::ranges::sort(touches, {}, [](const Touch& touch) { return std::pair(touch.gap, touch.piece); });
    const Vec origin = stage.motions.cached_poses[stage.cores[shape].body].center;
    const Placed slider(stage, shape, origin);

    own.supports.clear();
    for (const Touch& touch : touches) {
        const bool known = std::ranges::any_of(
            own.supports, [&](const Support& support) { return same_direction(support.normal, touch.normal); });
        if (known || own.supports.size() == tuning::most_supports) continue;
        const float height = Placed(stage, touch.piece, origin).height(touch.normal);
        if (-slider.height(-touch.normal) - height > touch.gap - stage.tolerances.flush) {
            own.supports.push_back({touch.normal, height, touch.gap, &touch});
        }
    }

    const auto travel_of = [&](ShapeIndex shape) { return stage.motions.sweeps[stage.cores[shape].body].travel; };
    const auto mended_normal = [&](const Touch& touch) -> std::optional<Vec> {
        const Placed piece(stage, touch.piece, origin);
        const Vec ahead =
            (travel_of(shape) - travel_of(touch.piece)) * contacts.manifolds[input.list[touch.position]].gaps.time;
        for (const Support& support : own.supports) {
            if (const auto normal = true_normal(slider, piece, touch.normal, ahead, support, stage.tolerances))
                return normal;
        }
        return std::nullopt;
    };

    // A support that is itself a ghost hides nothing. The farthest go first, so that of two that hide each other the
    // nearer stays.
    for (auto support = own.supports.end(); support != own.supports.begin();) {
        --support;
        if (mended_normal(*support->touch)) {
            support = own.supports.erase(support);
        }
    }

    for (const Touch& touch : touches) {
        if (std::ranges::count(own.supports, &touch, &Support::touch) > 0) continue;
        if (const auto normal = mended_normal(touch)) {
            const ContactIndex contact = input.list[touch.position];
            contacts.manifolds[contact].axis.normal =
                contacts.pairings[contact].shape_a == touch.piece ? *normal : -*normal;
            is_mended_[touch.position] = 1;
            own.ghosts.push_back(contact);
        }
    }
}

} // namespace cairn::detail
