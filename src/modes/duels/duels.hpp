// Duels: correspondence games between two people anywhere in the hive, with a rating.
#pragma once

#include "commands/administered.hpp"
#include "commands/courier.hpp"
#include "commands/verb.hpp"
#include "modes/duels/duel.hpp"
#include "modes/duels/open_challenges.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::duels {

class Duels : public node::Mode,
              public node::Kind,
              public node::Seated,
              public render::Annotator,
              public site::Section,
              public commands::Vocabulary,
              public commands::Administered,
              public commands::Courier {
public:
    std::string_view name() const override { return mode; }
    std::string_view tables() const override;
    void file(store::Database& tables, const store::StoredEntry& entry) const override;
    void after_fold(node::WriteTransaction& update,
                    std::span<const hive::GameId> refolded) const override;
    void on_run(node::WriteTransaction& update) const override;
    void as_arbiter(node::WriteTransaction& update,
                    std::span<const hive::Report> reports) const override;
    void before_expelling(node::WriteTransaction& update, Address member) const override;

    Traits traits() const override { return {{"duel"}, hive::GameId::hashed_series}; }
    std::optional<hive::Line> fold(const node::ReadTransaction& state,
                                   hive::GameId game) const override;
    std::vector<hive::GameId> changed_by(const node::ReadTransaction& state,
                                         const store::StoredEntry& entry) const override;
    std::optional<hive::Refusal> refusal(const node::ReadTransaction& state, const node::Game& game,
                                         const hive::Player& player,
                                         const hive::Allowance& allowance) const override;
    std::vector<hive::GameId> take_move(node::WriteTransaction& update, const node::Game& game,
                                        const node::Actor& actor, chess::Move move) const override;

    std::vector<hive::GameId> in_play_for(const node::ReadTransaction& state,
                                          const hive::Player& player) const override;
    hive::Outcome resign(node::WriteTransaction& update, const node::Game& game,
                         const hive::Player& player) const override;
    hive::Outcome offer_draw(node::WriteTransaction& update, const node::Game& game,
                             const hive::Player& player) const override;
    hive::Outcome withdraw(node::WriteTransaction& update, const node::Game& game,
                           const hive::Player& player) const override;

    void annotate(const render::GameContext& context, render::Json& notes) const override;
    void illustrate(const render::GameContext& context, render::View& view) const override;
    void herald(const render::GameContext& context, render::Seen seen,
                render::Tidings& tidings) const override;

    void write_topic(const site::Pages& pages, const std::string& topic) const override;
    void write_overview(const site::Pages& pages) const override;
    bool portray(const site::Pages& pages, std::span<const std::string> keys,
                 render::View& view) const override;

    commands::Verbs verbs() const override;
    std::vector<commands::Setting> settings(node::RuleSettings& rules) override;
    std::vector<commands::Dispatch> take_dispatches(node::WriteTransaction& update) const override;
};

// The hive's limit for one person, which counts their challenges too.
int duels_at_once(const node::ReadTransaction& state);

// The side for which a player may act at this node, in a duel that is being played.
Result<chess::Color, hive::Refusal> own_side(const node::ReadTransaction& state,
                                             const node::Game& game, const hive::Player& player);

// CHALLENGE, ACCEPT, DECLINE and REMATCH.
commands::Verbs challenge_verbs();

// A duel in a list. `viewer` adds what is theirs.
render::Json listed_json(const node::ReadTransaction& state, hive::GameId game,
                         const std::optional<hive::Player>& viewer = std::nullopt);

}  // namespace chesshive::modes::duels
