// The commands that concern a player rather than a game.
#include <algorithm>

#include "base/text.hpp"
#include "commands/own_verbs.hpp"
#include "node/players/sign_in.hpp"
#include "render/json_building.hpp"
#include "render/player_views.hpp"

namespace chesshive::commands {
namespace {

constexpr int places = 10;
constexpr int players_listed = 50;

struct ShowCareer : Bare<ShowCareer> {
    void tell(Reply& reply) const {
        const auto career =
            reply.state.store.careers.of(reply.player.key(), utc_day(reply.state.now));
        Json view = career ? career_view(reply.state.masks(), reply.templates, *career) : Json{};
        for (const auto* const mode : render::presentations(reply.state)) {
            mode->add_to_statistics(reply.state, reply.player, view);
        }
        reply.say_template("text/career.txt", view);
    }
};

struct ShowLeaders {
    // "TOP 10" is understood, though the number is not heeded.
    static std::optional<ShowLeaders> read(Sentence sentence) {
        const bool fits = sentence.arguments.empty() || parse_number<int>(sentence.arguments);
        return fits ? std::optional{ShowLeaders{}} : std::nullopt;
    }

    void tell(Reply& reply) const {
        const auto boards = reply.state.leaderboards(places);
        reply.say_template("text/leaderboards.txt",
                           leaderboards_view(reply.state.masks(), reply.templates, boards));
    }
};

// Those who have played lately, or those who have had a say in one game.
struct ShowPlayers {
    static std::optional<ShowPlayers> read(Sentence sentence) {
        const auto id = take_game(sentence.arguments);
        return sentence.arguments.empty() ? std::optional{ShowPlayers{id}} : std::nullopt;
    }

    static Json row_of(const ReadTransaction& state, const store::Standing& each) {
        return Json{{"name", state.masks().name_of(each.player)},
                    {"address", each.player.address.text()},
                    {"moves", each.score}};
    }

    static Json side_of(const ReadTransaction& state, const node::Game& game, Color side) {
        std::vector<store::Standing> found;
        std::map<std::string, std::size_t> rows;
        for (const auto& each : game.kind->participants(state, game, 1)) {
            if (game.mover_of(each.ply) == side) {
                const auto [row, is_new] = rows.emplace(each.person, found.size());
                if (is_new) {
                    found.push_back({each.player, 0, each.person});
                }
                ++found[row->second].score;
            }
        }
        std::ranges::stable_sort(found, std::greater{}, &store::Standing::score);
        found.resize(std::min<std::size_t>(found.size(), players_listed));
        return render::json_list(found, std::bind_front(row_of, std::cref(state)));
    }

    void tell(Reply& reply) const {
        const auto& state = reply.state;
        if (!id) {
            const Day today = utc_day(state.now);
            reply.say_template(
                "text/who.txt",
                {{"count", state.store.statistics.players_in_week(today)},
                 {"players",
                  render::json_list(state.store.statistics.leaderboards(today, players_listed).week,
                                    std::bind_front(row_of, std::cref(state)))}});
        } else if (const auto game = reply.find_game(id)) {
            reply.say_template("text/who.txt", {{"game", game->id.text()},
                                                {"white", side_of(state, *game, Color::White)},
                                                {"black", side_of(state, *game, Color::Black)}});
        }
    }

    std::optional<GameId> id;
};

struct LogIn : Bare<LogIn> {
    static constexpr auto proof = Proof::Never;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto address = web_address(update);
        if (!address) {
            return Success{"robot.no_web"};
        }
        const auto path = issue_link(update, actor.player, std::chrono::days{2});
        return Success{"mail/login.txt", {{"link", *address + path}}};
    }
};

}  // namespace

Verbs player_verbs() {
    return {verb_for<ShowCareer>({"STATS"}),
            verb_for<ShowLeaders>({"TOP"}),
            verb_for<ShowPlayers>({"WHO"}),
            verb_for<LogIn>({.word = "LOGIN", .gives_a_link = true}),
            inbox_verb(),
            help_verb()};
}

}  // namespace chesshive::commands
