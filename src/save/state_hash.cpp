#include "save/state_hash.hpp"

#include "core/hash.hpp"
#include "save/history.hpp"
#include "save/model.hpp"

namespace cairn::detail {
namespace {

std::uint64_t hash_of_words(std::span<const std::uint32_t> words) {
    std::uint64_t hash = words.size() % 2 == 1 ? hash_with(1, words.back()) : 1;
    for (std::size_t i = 1; i < words.size(); i += 2)
        hash = hash_with(hash, std::uint64_t{words[i]} << 32U | words[i - 1]);
    return hash;
}

// Each record has a chain of its own, so that the CPU works on several at once.
template <class... Records>
std::uint64_t with_records(std::uint64_t hash, const Records&... records) {
    ((hash = hash_with(hash, hash_of_words(std::bit_cast<WordsOf<Records>>(records)))), ...);
    return hash;
}

class RecordHasher final : public RecordSink {
public:
    std::uint64_t hash = 1;

private:
    void begin_section(std::string_view /*tag*/, std::size_t width) override { hash = hash_with(hash, width); }
    void add(std::span<const std::uint32_t> words) override { hash = hash_with(hash, hash_of_words(words)); }
};

template <class Index>
std::uint64_t hash_of_all(const State& state, const Slots<Index>& slots, const Ledger<Index>& ledger) {
    std::uint64_t hash = ledger.settled_hash;
    ledger.loose.for_each([&](Index index) { hash += hash_of(state, index); });
    for (const Index index : slots.free_slots())
        hash = with_records(hash, std::array{raw(index), slots.generation(index)});
    return hash;
}

} // namespace

std::uint64_t hash_of(const State& state, BodyIndex body) {
    return with_records(state.id_of(body).to_bits(), saved_body(state, body), saved_extras(state, body),
                        past_of(state, body));
}

std::uint64_t hash_of(const State& state, ShapeIndex shape) {
    const std::array place{raw(state.cores[shape].body), raw(state.shapes[shape].previous)};
    std::uint64_t hash = with_records(state.id_of(shape).to_bits(), place, saved_shape(state, shape),
                                      saved_extras(state, shape), past_of(state, shape));
    for (const Vertex& vertex : state.cores.convex(shape).vertices) hash = with_records(hash, SavedPoint{vertex.point});
    return hash;
}

std::uint64_t hash_of(const State& state) {
    RecordHasher hasher;
    hasher.hash = hash_with(hash_with(1, hash_of_all(state, state.body_slots, state.body_ledger)),
                            hash_of_all(state, state.shape_slots, state.shape_ledger));
    write_model(state, hasher);
    write_history(state, hasher);
    return hasher.hash;
}

// A shape that waits for the broadphase has a change to come.
void settle_level(State& state) {
    state.body_ledger.touched.drain([&](BodyIndex body) {
        if (state.type_of(body) == BodyType::Static) state.body_ledger.settle(body, hash_of(state, body));
    });
    state.shape_ledger.touched.for_each([&](ShapeIndex shape) {
        if (state.type_of(state.cores[shape].body) != BodyType::Static) {
            state.shape_ledger.touched.erase(shape);
        } else if (!state.broadphase.changed().contains(shape) && !state.refiltered.contains(shape)) {
            state.shape_ledger.settle(shape, hash_of(state, shape));
        }
    });
}

} // namespace cairn::detail
