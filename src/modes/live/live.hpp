// Live games: club games between two people who are at this node at the same time.
#pragma once

#include "commands/verb.hpp"
#include "modes/club/record.hpp"
#include "modes/live/live_game.hpp"

namespace chesshive::modes::live {

class Live : public node::Mode,
             public node::Kind,
             public render::Presentation,
             public CountsForTheClub {
public:
    std::string_view name() const override { return "live"; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    bool is_local() const override { return true; }
    std::vector<store::LocalTables> local_tables() const override;
    bool remembers(const ReadTransaction& state, const Player& name) const override;
    std::vector<Byline> remembered(const ReadTransaction& state) const override;
    bool needs_attendance(const ReadTransaction& state, const Player& player) const override;
    void attend(WriteTransaction& update, node::Attendance attendance,
                const Player& player) const override;
    void before_pause_changes(WriteTransaction& update) const override;
    void on_run(WriteTransaction& update) const override;
    void after_restore(WriteTransaction& update) const override;
    void add_to_inbox(const ReadTransaction& state, const Player& player,
                      node::Inbox& inbox) const override;

    Traits traits() const override { return {{"live"}, LiveGame::letter, false, true, true, true}; }
    std::optional<hive::Line> fold(const ReadTransaction& state, GameId id) const override;
    std::optional<Refusal> refusal(const ReadTransaction& state, const node::Game& game,
                                   const Player& player,
                                   const hive::Allowance& allowance) const override;
    std::vector<GameId> take_move(WriteTransaction& update, const node::Game& game,
                                  const Actor& actor, chess::Move move) const override;
    std::vector<GameId> in_play_for(const ReadTransaction& state,
                                    const Player& player) const override;
    bool is_draw_offered_to(const ReadTransaction& state, GameId id,
                            const Player& player) const override;
    std::optional<Milliseconds> next_tick(const ReadTransaction& state, GameId id) const override;
    Outcome take_wish(WriteTransaction& update, const node::Game& game, const Player& player,
                      node::Wish wish) const override;
    Outcome annul(WriteTransaction& update, const node::Game& game) const override;

    std::vector<ClubResult> results_of(const ReadTransaction& state,
                                       const Player& player) const override;
    std::vector<Player> rated_names(const ReadTransaction& state) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;

    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"live", 25});
    }
    void write_overview(const site::Pages& pages) const override;

    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    void add_board_keys(door::Caller& caller, const GameContext& context,
                        std::vector<door::Choice>& keys) const override;
    void add_alert(door::Caller& caller, const ReadTransaction& state,
                   door::Alert& alert) const override;
    void on_arrival(door::Caller& caller) const override;
};

constexpr Reason not_a_player{"live.not_yours", Obstacle::Rule};

// As they are for the player of one side: `game_id`, `opponent`, `color`, `clock` and `rated`.
Facts facts_of(const LiveGame& game, Color side);
// Nothing unless it has a result.
std::optional<ClubResult> result_for(const LiveGame& game, Color side);

// Who is on now, the games in play, and what waits for this person.
Json lobby_json(const commands::Reply& reply);
// Their challenge or their game, in words. Null if they have neither.
Json alert_json(const ReadTransaction& state, Templates& templates, const Player& player);
// All that a page shows of a game.
Json table_json(const GameContext& context);

}  // namespace chesshive::modes::live
