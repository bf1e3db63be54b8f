#include "step/contacts_of.hpp"

#include "contact/narrowphase.hpp"

namespace cairn::detail {
namespace {

// Following one body's lists takes as long as reading about this many contacts in a row.
constexpr std::size_t contacts_per_walk = 64;

// A part ends with the word that gives it so many, and then still fits one group of the narrow phase.
constexpr int contacts_per_part = Narrowphase::group_size - 63;

} // namespace

void ContactsOf::choose(const State& state, std::span<const BodyIndex> bodies, const IndexSet<ContactIndex>* also) {
    const bool takes_all = bodies.size() * contacts_per_walk > state.contacts.count();
    if (!takes_all) {
        const auto list = [&](ContactIndex contact) { listed_.insert(contact); };
        listed_.cover(state.contacts.extent());
        for (const BodyIndex body : bodies) state.for_each_contact(body, list);
        if (also != nullptr) also->for_each(list);
    }
    words_.clear();
    ends_.assign(1, 0);
    int count = 0;
    (takes_all ? state.contacts.live : listed_).for_each_word([&](ContactWord word) {
        words_.push_back(word);
        count += std::popcount(word.bits);
        if (count < contacts_per_part) return;
        ends_.push_back(size32(words_));
        count = 0;
    });
    if (count > 0) ends_.push_back(size32(words_));
    listed_.clear();
}

} // namespace cairn::detail
