#pragma once

#include "step/manifolds.hpp"
#include "world/editor.hpp"

namespace cairn::detail {

// Follows the contacts that come within the speculative margin, or leave it: colours them, and wakes their bodies.
class ContactStage {
public:
    explicit ContactStage(Allocator allocator)
        : began_(allocator), unsorted_(allocator), examined_(allocator), buried_(allocator) {}

    // Leaves `changes` empty.
    void run(Editor& editor, ContactChanges& changes);

private:
    // A contact's index depends on what happens elsewhere in the world. Its shapes' do not.
    struct NamedContact : ShapePair {
        ContactIndex contact{};
    };

    [[nodiscard]] bool is_buried(const State& state, BodyIndex body);
    [[nodiscard]] bool must_wait(const State& state, ContactIndex contact);
    void begin_contact(Editor& editor, ContactIndex contact);

    Array<NamedContact> began_;
    Array<NamedContact> unsorted_;
    IndexSet<BodyIndex> examined_; // The bodies that `is_buried` was asked about in this step,
    IndexSet<BodyIndex> buried_;   // and its answers.
};

} // namespace cairn::detail
