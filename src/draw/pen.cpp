#include "draw/pen.hpp"

#include <algorithm>
#include <array>

#include "core/trig.hpp"

namespace cairn::detail {
namespace {

// In the order of DrawRole.
constexpr std::array<std::uint32_t, 12> role_colors{0x5B6679, 0x6C9BEA, 0xE9A23B, 0x8A9BAE, 0x5CD6A0, 0x3A4150,
                                                    0xB57EDC, 0x6FE3F0, 0x4A93A3, 0xFF5C72, 0xFFF3A0, 0xFFFFFF};

float share_of(int part, int parts) {
    return static_cast<float>(part) / static_cast<float>(parts);
}

// Rounds up to a count from 1 to `most`, which is also what a NaN gives.
int count_up_to(float count, int most) {
    return count < static_cast<float>(most) ? static_cast<int>(count) + 1 : most;
}

} // namespace

Vec direction_of(Vec vector) {
    const double size = length(widen(vector));
    return size > 0 ? narrow(widen(vector) / size) : Vec{1, 0};
}

void Pen::set_role(DrawRole role) {
    style_.role = role;
    style_.color = role_colors[static_cast<std::size_t>(role)];
}

// A chord over the angle a falls short of its arc by r a^2 / 8.
int Pen::chords_for(float radius, float angle) const {
    const float widest = std::min(std::sqrt(8 * (mark_size_ / 20) / radius), pi / 8);
    return count_up_to(std::abs(angle) / widest, 128);
}

void Pen::add_round_corner(const Figure& figure, std::uint32_t index) {
    const WideVec corner = figure[index];
    const auto outward = [&](std::uint32_t edge) {
        const WideVec along = rotate(figure.rotation, figure.local(figure.after(edge)) - figure.local(edge));
        return -perp(direction_of(narrow(along)));
    };
    const Vec first = outward(index == 0 ? figure.count - 1 : index - 1);
    const float angle = std::abs(angle_of(unrotate(first, outward(index))));
    const int chords = chords_for(static_cast<float>(figure.radius), angle);
    for (int i = 0; i <= chords; ++i) {
        add_corner(narrow(corner + widen(rotate(rotation_of(angle * share_of(i, chords)), first)) * figure.radius));
    }
}

void Pen::figure(const Figure& figure) {
    if (figure.count == 1) return disc(narrow(figure[0]), static_cast<float>(figure.radius));
    if (figure.count == 2 && figure.radius == 0) return line(narrow(figure[0]), narrow(figure[1]));
    corners_.clear();
    for (std::uint32_t i = 0; i < figure.count; ++i) {
        if (figure.radius > 0) {
            add_round_corner(figure, i);
        } else {
            add_corner(narrow(figure[i]));
        }
    }
    canvas_.polygon(corners_, style_);
}

void Pen::polygon(std::initializer_list<Vec> corners) {
    corners_.clear();
    for (const Vec corner : corners) add_corner(corner);
    canvas_.polygon(corners_, style_);
}

void Pen::disc(Vec center, float radius) {
    canvas_.circle(Vec2(center.x, center.y), radius, style_);
}

void Pen::line(Vec a, Vec b) {
    canvas_.line(Vec2(a.x, a.y), Vec2(b.x, b.y), style_);
}

void Pen::loop(std::initializer_list<Vec> corners) {
    Vec last = *(corners.end() - 1);
    for (const Vec corner : corners) {
        line(last, corner);
        last = corner;
    }
}

void Pen::arc(Vec center, float radius, float from, float to) {
    const int chords = chords_for(radius, to - from);
    const Vec turn = rotation_of((to - from) * share_of(1, chords));
    Vec arm = rotation_of(from) * radius;
    for (int i = 0; i < chords; ++i) {
        const Vec next = rotate(turn, arm);
        line(center + arm, center + next);
        arm = next;
    }
}

void Pen::ring(Vec center, float radius) {
    arc(center, radius, 0, 2 * pi);
}

void Pen::arrow(Vec from, Vec to) {
    const Vec head = direction_of(to - from) * std::min(0.7F * mark_size_, 0.5F * length(to - from));
    line(from, to);
    for (const float side : {-0.5F, 0.5F}) line(to, to - head + perp(head) * side);
}

void Pen::dashes(Vec a, Vec b) {
    const int parts = 2 * count_up_to(length(b - a) / (1.5F * mark_size_), 100) - 1;
    for (int i = 0; i < parts; i += 2) line(a + (b - a) * share_of(i, parts), a + (b - a) * share_of(i + 1, parts));
}

void Pen::coil(Vec a, Vec b) {
    constexpr int bends = 10;
    const Vec side = perp(direction_of(b - a)) * (0.7F * mark_size_);
    const Vec lead = (b - a) * 0.15F;
    Vec last = a + lead;
    line(a, last);
    for (int i = 0; i < bends; ++i) {
        const Vec bend = a + lead + (b - a) * (0.7F * share_of(2 * i + 1, 2 * bends)) + (i % 2 == 0 ? side : -side);
        line(last, bend);
        last = bend;
    }
    line(last, b - lead);
    line(b - lead, b);
}

} // namespace cairn::detail
