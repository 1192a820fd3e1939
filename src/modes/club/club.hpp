// Gambit Club: games against bots, which stay at this node and have a rating of their own.
#pragma once

#include "commands/verb.hpp"
#include "modes/club/record.hpp"
#include "site/pages.hpp"

namespace chesshive::modes {

class Club : public node::Mode,
             public node::Kind,
             public render::Presentation,
             public CountsForTheClub {
public:
    std::string_view name() const override { return "club"; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    bool is_local() const override { return true; }
    std::vector<store::LocalTables> local_tables() const override;
    bool remembers(const ReadTransaction& state, const Player& name) const override;
    std::vector<Byline> remembered(const ReadTransaction& state) const override;
    void on_run(WriteTransaction& update) const override;
    void add_to_inbox(const ReadTransaction& state, const Player& player,
                      node::Inbox& inbox) const override;
    void after_restore(WriteTransaction& update) const override;

    Traits traits() const override { return {{"club"}, BotGame::letter, false, true, true}; }
    std::optional<hive::Line> fold(const ReadTransaction& state, GameId game) const override;
    std::optional<Refusal> refusal(const ReadTransaction& state, const node::Game& game,
                                   const Player& player,
                                   const hive::Allowance& allowance) const override;
    bool needs_proof(const ReadTransaction& state, const node::Game& game,
                     const Player& player) const override;
    std::vector<GameId> take_move(WriteTransaction& update, const node::Game& game,
                                  const Actor& actor, chess::Move move) const override;

    std::vector<GameId> in_play_for(const ReadTransaction& state,
                                    const Player& player) const override;
    Outcome take_wish(WriteTransaction& update, const node::Game& game, const Player& player,
                      node::Wish wish) const override;
    Outcome annul(WriteTransaction& update, const node::Game& game) const override;

    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;

    void add_to_statistics(const ReadTransaction& state, const Player& player,
                           Json& view) const override;

    std::vector<ClubResult> results_of(const ReadTransaction& state,
                                       const Player& player) const override;
    std::vector<Player> rated_names(const ReadTransaction& state) const override;

    void write_overview(const site::Pages& pages) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"club", 30});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
};

// The game, if it is this person's.
Result<BotGame, Refusal> own_bot_game(const ReadTransaction& state, GameId game,
                                      const Player& player);

// Adds the person's move, if there is one, and the bot's answer to it. It throws deferred work.
void play_turn(WriteTransaction& update, BotGame& bot_game, std::optional<chess::Move> move);

}  // namespace chesshive::modes
