// Gambit Club: games against bots, which stay at this node and have a rating of their own.
#pragma once

#include "commands/verb.hpp"
#include "modes/club/bot_game.hpp"
#include "modes/club/migrations.hpp"
#include "site/pages.hpp"

namespace chesshive::modes {

class Club : public node::Mode, public node::Kind, public render::Presentation {
public:
    std::string_view name() const override { return "club"; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    bool is_local() const override { return true; }
    std::vector<store::LocalTables> local_tables() const override { return {club_tables()}; }
    bool remembers(const node::ReadTransaction& state, const hive::Player& name) const override {
        return has_bot_games(state, name);
    }

    Traits traits() const override { return {{"club"}, BotGame::letter, false, true, true}; }
    std::optional<hive::Line> fold(const node::ReadTransaction& state,
                                   hive::GameId game) const override;
    std::optional<hive::Refusal> refusal(const node::ReadTransaction& state, const node::Game& game,
                                         const hive::Player& player,
                                         const hive::Allowance& allowance) const override;
    bool needs_proof(const node::ReadTransaction& state, const node::Game& game,
                     const hive::Player& player) const override;
    std::vector<hive::GameId> take_move(node::WriteTransaction& update, const node::Game& game,
                                        const node::Actor& actor, chess::Move move) const override;

    std::vector<hive::GameId> in_play_for(const node::ReadTransaction& state,
                                          const hive::Player& player) const override;
    hive::Outcome take_wish(node::WriteTransaction& update, const node::Game& game,
                            const hive::Player& player, node::Wish wish) const override;

    void add_to_json(const render::GameContext& context, render::Json& notes) const override;
    void add_to_templates(const render::GameContext& context, render::Json& view) const override;

    void write_overview(const site::Pages& pages) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const render::GameContext& context, render::Actions& actions) const override;
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"club", 30});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
};

// The game, if it is this person's.
Result<BotGame, hive::Refusal> own_bot_game(const node::ReadTransaction& state, hive::GameId game,
                                            const hive::Player& player);

// Adds the person's move, if there is one, and the bot's answer to it. It throws an errand.
void play_turn(node::WriteTransaction& update, BotGame& bot_game, std::optional<chess::Move> move);

}  // namespace chesshive::modes
