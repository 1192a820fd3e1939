// Masks: names that are not shown. The arbiter's hold for the hive, and a member's for itself.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::modes {

class Masking : public node::Mode, public render::Presentation {
public:
    static constexpr std::string_view id = "masks";

    std::string_view name() const override { return id; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override;
    void take_from_replaced(Database& restored) const override;
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void add_masks(const ReadTransaction& state, Masks& masks) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_tools(std::vector<commands::Tool>& tools) const override;
};

struct Mask {
    Player player;  // with no address, that name at every one
    bool is_the_hives = false;
};

std::vector<Mask> masks_here(const ReadTransaction& state);

// Puts one on or takes it off, as far as this node may. Says whether that holds for the hive.
bool set_mask(WriteTransaction& update, const Player& player, bool is_on);

}  // namespace chesshive::modes
