#include "save/snapshot.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

// A row takes about so many times as long to copy alone as with all the others.
constexpr std::uint32_t cost_of_a_row = 3;
constexpr std::uint32_t fewest_to_share = 512;

template <class Store>
concept HasFields = requires(Store& store) { Store::fields(store); };

// Has `copier` take each table by body or by shape, and the vertices. Assigns the rest.
template <class Store, class Copier>
void copy_store(Store& to, const Store& from, const Store& level, Copier& copier) {
    if constexpr (requires { copier(to, from, level); }) {
        copier(to, from, level);
    } else if constexpr (std::is_same_v<Store, StaticTree>) {
        return;
    } else if constexpr (HasFields<Store>) {
        [&]<std::size_t... Field>(std::index_sequence<Field...> /*fields*/) {
            constexpr std::size_t listed = (sizeof(std::get<Field>(Store::fields(to))) + ...);
            // With 32-bit pointers an array is no larger than the padding can be.
            static_assert(sizeof(void*) < 8 || sizeof(Store) < listed + sizeof(Array<int>),
                          "`fields` must list every member");
            (copy_store(std::get<Field>(Store::fields(to)), std::get<Field>(Store::fields(from)),
                        std::get<Field>(Store::fields(level)), copier),
             ...);
        }(std::make_index_sequence<std::tuple_size_v<decltype(Store::fields(to))>>());
    } else {
        to = from;
    }
}

template <class Index>
concept ObjectIndex = std::is_same_v<Index, BodyIndex> || std::is_same_v<Index, ShapeIndex>;

// Those of the rows that a table of this size has.
template <ObjectIndex Index>
std::span<const Index> rows_below(const RowLists& rows, std::size_t size) {
    const auto& list = std::get<const Array<Index>&>(std::tie(rows.bodies, rows.shapes));
    return {list.begin(), std::ranges::lower_bound(list, index_at<Index>(size))};
}

using Vertices = Table<VertexIndex, Vertex>;

struct RowPacker {
    PackedState& packed;
    const Cores& cores;

    template <ObjectIndex Index, class Row>
    void operator()(Table<Index, Row>& to, const Table<Index, Row>& from, const Table<Index, Row>& /*level*/) const {
        const std::span<const Index> rows = rows_below<Index>(packed.rows, from.size());
        packed.sizes.push_back(size32(from));
        to.resize(rows.size());
        std::ranges::transform(rows, to.begin(), [&](Index index) { return from[index]; });
    }

    void operator()(Vertices& to, const Vertices& from, const Vertices& /*level*/) const {
        packed.sizes.push_back(size32(from));
        to.clear();
        for (const ShapeIndex shape : rows_below<ShapeIndex>(packed.rows, cores.table().size())) {
            for (const Vertex& vertex : vertices_of(cores[shape]).of(from)) to.push_back(vertex);
        }
    }

    [[nodiscard]] static Range vertices_of(const Core& core) { return {raw(core.first), raw(core.first) + core.count}; }
};

// Takes the old rows back to the level's, and then writes the packed ones. The cores come before their vertices.
struct RowUnpacker {
    const PackedState& packed;
    const RowLists& old_rows;
    const Cores& cores;
    const Cores& level_cores;
    const std::uint32_t* size = packed.sizes.data();

    template <ObjectIndex Index, class Row>
    void operator()(Table<Index, Row>& to, const Table<Index, Row>& from, const Table<Index, Row>& level) {
        to.resize(*size++);
        for (const Index index : rows_below<Index>(old_rows, to.size()))
            to[index] = raw(index) < level.size() ? level[index] : Row{};
        const Row* next = from.data();
        for (const Index index : rows_below<Index>(packed.rows, to.size())) to[index] = *next++;
    }

    void operator()(Vertices& to, const Vertices& from, const Vertices& level) {
        to.resize(*size++);
        for (const ShapeIndex shape : rows_below<ShapeIndex>(old_rows, level_cores.table().size())) {
            const Range run = RowPacker::vertices_of(level_cores[shape]);
            std::ranges::copy(run.of(level), run.of(to).begin());
        }
        const Vertex* next = from.data();
        for (const ShapeIndex shape : rows_below<ShapeIndex>(packed.rows, cores.table().size())) {
            for (Vertex& vertex : RowPacker::vertices_of(cores[shape]).of(to)) vertex = *next++;
        }
    }
};

// A contact is listed in a row of each of its shapes, static ones too.
void add_shapes_in_contact(const Contacts& contacts, IndexSet<ShapeIndex>& shapes) {
    contacts.live.for_each([&](ContactIndex contact) { shapes.insert(contacts.pairings[contact].shape_a); });
}

template <class Index>
void add_unsettled(const Ledger<Index>& ledger, IndexSet<Index>& set) {
    set.cover(ledger.hashes.size());
    ledger.loose.for_each_word([&](IndexWord<Index> word) { set.insert_word(word); });
    ledger.edited.for_each_word([&](IndexWord<Index> word) { set.insert_word(word); });
}

std::uint32_t edits_of(const State& state) {
    return state.body_ledger.edited.size() + state.shape_ledger.edited.size();
}

} // namespace

void Snapshots::open_once() {
    const std::lock_guard lock(mutex_);
    if (is_packed()) (this->*open_packed_)();
    is_open_.store(true, std::memory_order_release);
}

void Snapshots::open_packed() {
    state_ = level_->state;
    unpack(packed_, *level_);
    open_packed_ = nullptr;
}

void Snapshots::forget_level() {
    level_.reset();
    open_packed_ = nullptr;
    body_set_.clear();
    shape_set_.clear();
}

// Copies the level where that pays: at first, and again once much of it has been edited.
void Snapshots::share_level() {
    const std::uint32_t loose = state_.body_ledger.loose.size() + state_.shape_ledger.loose.size();
    const std::uint32_t settled = state_.body_slots.count() + state_.shape_slots.count() - loose;
    if (settled < std::max(fewest_to_share, cost_of_a_row * loose)) return level_.reset();
    if (level_ && cost_of_a_row * (edits_of(state_) - edits_of(level_->state)) < settled) return;

    std::pmr::memory_resource& upstream = memory_.upstream();
    const auto level = std::allocate_shared<SharedLevel>(std::pmr::polymorphic_allocator<>(&upstream), upstream);
    level->state = state_;
    for (State* state : {&state_, &level->state}) {
        state->body_ledger.edited.clear();
        state->shape_ledger.edited.clear();
        add_shapes_in_contact(state->contacts, state->shape_ledger.edited);
    }
    level_ = level;
}

// Those that may differ from the level's.
void Snapshots::list_rows(const State& state, RowLists& rows) {
    add_unsettled(state.body_ledger, body_set_);
    add_unsettled(state.shape_ledger, shape_set_);
    add_shapes_in_contact(state.contacts, shape_set_);
    body_set_.copy_to(rows.bodies);
    shape_set_.copy_to(rows.shapes);
    body_set_.clear();
    shape_set_.clear();
}

void Snapshots::pack(const State& source) {
    list_rows(source, packed_.rows);
    packed_.sizes.clear();
    RowPacker packer{packed_, source.cores};
    copy_store(packed_.state, source, source, packer);
}

// The state has this level already.
void Snapshots::unpack(const PackedState& packed, const SharedLevel& level) {
    list_rows(state_, old_rows_);
    were_static_.clear();
    for (const ShapeIndex shape : old_rows_.shapes) shape_set_.insert(shape);
    if (!packed.rows.shapes.empty()) shape_set_.cover(raw(packed.rows.shapes.back()) + std::size_t{1});
    for (const ShapeIndex shape : packed.rows.shapes) shape_set_.insert(shape);
    shape_set_.for_each([&](ShapeIndex shape) {
        if (raw(shape) < state_.shape_slots.extent() && state_.broadphase.layer(shape) == Broadphase::Layer::Static)
            were_static_.push_back(shape);
    });
    RowUnpacker unpacker{packed, old_rows_, state_.cores, level.state.cores};
    copy_store(state_, packed.state, level.state, unpacker);
    state_.broadphase.mend_static_tree(were_static_, shape_set_);
}

// A level is shared only within one memory resource, since another may not live as long.
void Snapshots::restore(Snapshots& source) {
    const std::lock_guard lock(source.mutex_);
    const bool can_share = memory_.upstream() == source.memory_.upstream();
    if (!source.is_packed() && can_share) source.share_level();
    const bool was_packed = std::exchange(open_packed_, nullptr) != nullptr;
    const std::shared_ptr<const SharedLevel> old_level = std::exchange(level_, can_share ? source.level_ : nullptr);
    if (state_.body_slots.extent() == 0) is_open_ = false;
    if (!source.is_packed() && !level_) {
        state_ = source.state_;
        return;
    }

    if (!source.is_packed()) pack(source.state_);
    if (level_ && !is_open_) {
        if (source.is_packed()) packed_ = source.packed_;
        if (!was_packed) state_ = State{state_.allocator};
        open_packed_ = &Snapshots::open_packed;
        return;
    }
    if (old_level != source.level_ || was_packed) state_ = source.level_->state;
    unpack(source.is_packed() ? source.packed_ : packed_, *source.level_);
}

} // namespace cairn::detail
