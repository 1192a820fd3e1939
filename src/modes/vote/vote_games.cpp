#include "modes/vote/vote_games.hpp"

#include <fmt/core.h>

#include "engine/notation.hpp"
#include "hive/fold.hpp"
#include "node/games/entries.hpp"
#include "node/mail/addressing.hpp"
#include "node/mail/post.hpp"
#include "node/sync/catching_up.hpp"

namespace chesshive::modes {
namespace {

// Each goes to every node, so a player may not change their mind without end.
constexpr std::size_t votes_per_ballot = 6;
// Of one address with its points, in one ballot. Names cost nothing to invent.
constexpr int unproved_voters = 3;

constexpr Reason vote_limit{"refusal.vote_limit", Obstacle::Rule};

std::vector<CastVote> own_votes(const ReadTransaction& state, const node::Game& game,
                                const std::string& person) {
    return votes_by(state, game.id, game.length() + 1, game.length() + 1, person);
}

std::vector<node::Participant> voters_of(const std::vector<CastVote>& votes) {
    std::vector<node::Participant> found;
    found.reserve(votes.size());
    for (const auto& vote : votes) {
        found.push_back({vote.byline.player, vote.person, vote.ply});
    }
    return found;
}

}  // namespace

std::string_view VoteGames::tables() const {
    static const std::string both = std::string{votes_table()}.append(ballot_tables());
    return both;
}

std::vector<node::Setting> VoteGames::settings(node::RuleSettings& rules) {
    return {{vote_window_rule, [&rules](const node::SettingValue& value) {
                 rules.modes[vote_window_rule] = value.number(1, 8'760);
             }}};
}

std::optional<GameId> VoteGames::game_of(const StoredEntry& entry) const {
    const auto game = GameId::parse(entry.topic);
    const bool is_ours = game && game->series == traits().letter && game->text() == entry.topic;
    return is_ours && entry.player ? game : std::nullopt;
}

void VoteGames::index_entry(Database& tables, const StoredEntry& entry) const {
    if (const auto game = game_of(entry); game && entry.type == "vote") {
        index_vote(tables, *game, entry);
    }
}

// A game that is folded again may be at another ply, so its ballot starts afresh.
void VoteGames::after_fold(WriteTransaction& update, std::span<const GameId> refolded) const {
    auto& tables = update.store.database;
    std::set<GameId> changed;
    for (const GameId id : refolded) {
        if (id.series == traits().letter) {
            changed.insert(id);
            clear_ballot(tables, id);
            if (const auto game = update.summary(id)) {
                note_voters(tables, id, game->plies + 1);
            }
        }
    }
    for (const auto& [id, people] : take_noted_voters(tables, range())) {
        changed.insert(id);
        if (const auto game = update.game(id); game && !game->end) {
            const auto position = game->replay().position();
            for (const auto& person : people) {
                count_votes(tables, id, position, person,
                            valid_among(update, *game, own_votes(update, *game, person)));
            }
        }
    }
    for (const GameId id : changed) {
        if (const auto game = update.game(id); game && !game->end) {
            start_timers(update, *game);
        }
    }
}

GameId VoteGames::lowest_open(const ReadTransaction& state) const {
    return state.store.entries.low(traits().letter);
}

std::vector<GameId> VoteGames::standing_games(const ReadTransaction& state) const {
    return {lowest_open(state)};
}

// A seal may also close the game in play, and open the next.
std::vector<GameId> VoteGames::changed_by(const ReadTransaction& state,
                                          const StoredEntry& entry) const {
    if (entry.player) {
        return {};
    }
    auto games = state.store.games.unended(range());
    games.push_back(lowest_open(state));
    std::ranges::copy(Kind::changed_by(state, entry), std::back_inserter(games));
    return games;
}

std::optional<hive::Line> VoteGames::fold(const ReadTransaction& state, GameId game) const {
    const auto seq = state.store.entries.seal(game);
    if (!seq) {
        return game == lowest_open(state) ? std::optional{hive::Line{}} : std::nullopt;
    }
    const auto event = state.event_at(*seq);
    auto line = hive::fold_game(event.as<hive::Entry>()->seal,
                                [](Ply /*ply*/) { return std::vector<hive::Candidate>{}; });
    line.ended_at = time_of_ending(line, event.time);
    return line;
}

std::vector<CastVote> VoteGames::valid_among(const ReadTransaction& /*state*/,
                                             const node::Game& /*game*/,
                                             std::vector<CastVote> votes) const {
    return votes;
}

Player VoteGames::voter(const ReadTransaction& state, const node::Game& game,
                        const Player& player) const {
    const auto own = own_votes(state, game, player.key());
    return own.empty() ? player : signed_as_before(state, player, own.back().byline.player);
}

std::optional<Refusal> VoteGames::refusal(const ReadTransaction& state, const node::Game& game,
                                          const Player& player,
                                          const hive::Allowance& /*allowance*/) const {
    const auto cast = own_votes(state, game, player.key()).size();
    return cast >= votes_per_ballot ? std::optional{Refusal{vote_limit}} : std::nullopt;
}

bool VoteGames::needs_proof(const ReadTransaction& state, const node::Game& game,
                            const Player& player) const {
    return !was_ever_proved(state, player) && !choice_of(state, game, player) &&
           has_unproved_voters(state, game.id, player.address, unproved_voters);
}

std::vector<GameId> VoteGames::take_move(WriteTransaction& update, const node::Game& game,
                                         const Actor& actor, chess::Move move) const {
    const Ply ply = game.length() + 1;
    const auto own = own_votes(update, game, actor.player.key());
    if (own.empty() || own.back().uci != to_uci(move)) {
        post_entry(update, {std::string{name()}, "vote", game.id.text(),
                            voter(update, game, actor.player), ply, to_uci(move)});
    }
    return {};
}

std::vector<node::Participant> VoteGames::participants(const ReadTransaction& state,
                                                       const node::Game& game, Ply first) const {
    return voters_of(
        valid_among(state, game, votes_from(state, game.id, first, game.length() + 1)));
}

std::vector<node::Participant> VoteGames::participations_of(const ReadTransaction& state,
                                                            const node::Game& game,
                                                            const std::string& person,
                                                            Ply first) const {
    return voters_of(
        valid_among(state, game, votes_by(state, game.id, first, game.length() + 1, person)));
}

void VoteGames::seal(WriteTransaction& update, const node::Game& game) const {
    const auto& end = game.end;
    post(update, hive::Entry{.mode = std::string{name()},
                             .type = "ballot_seal",
                             .topic = game.id.text(),
                             .seal = {{game.id, end ? game.id.next() : game.id, game.plies, end}}});
    update.settle();
    update.node.log.info(fmt::format("game {} is sealed to ply {}{}{}", game.id.text(),
                                     game.length(), end ? ", and has ended: " : "",
                                     end ? chess::name(end->status) : ""));
}

void VoteGames::seal_ply(WriteTransaction& update, node::Game game, hive::PlayedMove ply) const {
    game.plies.push_back(std::move(ply));
    game.end = hive::ending_of(game.replay());
    seal(update, game);
}

void VoteGames::seal_ending(WriteTransaction& update, const node::Game& game,
                            const hive::Ending& end, std::span<const hive::Report> reports) const {
    if (!waits_for_entries(update, name(), reports)) {
        node::Game ended = game;
        ended.end = end;
        seal(update, ended);
    }
}

// A game's page has the time at which its ballot closes.
void VoteGames::post_what_is_due(WriteTransaction& update) const {
    for (const GameId id :
         have_deadlines_moved(update) ? update.in_play(*this) : std::vector<GameId>{}) {
        update.store.games.mark_stale(id);
    }
}

void VoteGames::as_arbiter(WriteTransaction& update, std::span<const hive::Report> reports) const {
    if (!waits_for_entries(update, name(), reports)) {
        seal_plies(update);
    }
}

void VoteGames::seal_plies(WriteTransaction& update) const {
    for (const GameId id : update.in_play(*this)) {
        node::Game game = update.game(id).value();
        start_timers(update, game);
        if (time_left_to_vote(update, game).value_or(Duration::max()) <= Duration{0}) {
            const Ballot count = read_ballot(update, game);
            const Choice& winner = count.choices.front();
            const auto& [player, node, voted] = winner.first_voter;
            seal_ply(update, std::move(game), {winner.move, {player, node, update.now}});
        }
    }
}

void add_vote(node::Modes& all) {
    all.push_back(std::make_shared<VoteGames>());
}

}  // namespace chesshive::modes
