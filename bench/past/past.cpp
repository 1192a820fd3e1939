#include "past/past.hpp"

#include <fmt/core.h>

#include "commands/obey.hpp"
#include "engine/notation.hpp"
#include "modes/credits/bank.hpp"
#include "modes/duels/result.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "node/mail/addressing.hpp"
#include "node/mail/post.hpp"
#include "node/players/people.hpp"
#include "node/sync/upkeep.hpp"
#include "tosser/compose.hpp"

namespace chesshive::past {
namespace {

using hive::GameId;
using hive::GameRange;
using node::ReadTransaction;
using node::WriteTransaction;

constexpr std::string_view short_mate = "f3 e5 g4 Qh4";
constexpr std::string_view long_mate = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4 Be2 Nf3";
constexpr int duellists = 20;
constexpr int callers = 100;

hive::Player player(const ReadTransaction& state, int number, std::string_view name = "Player") {
    return node::make_player(fmt::format("{} {}", name, number), bbs_address(state.settings));
}

// As if it had been posted, and its mail had long gone.
void record(WriteTransaction& update, const hive::Statement& statement) {
    update.record(sign(update, statement, update.signing_key()));
}

chess::Move move_of(const chess::Position& position, std::string_view line, hive::Ply played) {
    return *read_move(position, words(line).at(played));
}

void play_a_game(WriteTransaction& update, int first, int players) {
    const GameId game = update.active().front();
    auto position = chess::Position::initial();
    for (hive::Ply ply = 0; ply < std::ssize(words(long_mate)); ++ply) {
        const auto move = move_of(position, long_mate, ply);
        record(update, hive::MoveMade{game, ply + 1, player(update, (first + ply) % players),
                                      to_san(position, move), position.after(move)});
        position = position.after(move);
    }
    update.settle();
}

void add_votes(WriteTransaction& update, int count) {
    const auto game = update.game(update.store.entries.low('V')).value();
    const auto position = game.replay().position();
    const auto legal = position.legal_moves();
    const auto leader = move_of(position, short_mate, game.length());
    for (int number = 0; number < count; ++number) {
        const auto move = number % 2 == 0 ? leader : legal[number / 2 % legal.size()];
        record(update, hive::Entry{"vote_games", "vote", game.id.text(), player(update, number),
                                   game.length() + 1, to_uci(move)});
    }
}

void add_comments(WriteTransaction& update, int count, GameId game) {
    for (int number = 0; number < count; ++number) {
        const bool predicts = number % 4 == 0;
        record(update, hive::Entry{"chat", predicts ? "prediction" : "comment", game.text(),
                                   player(update, number), 0, predicts ? "white" : "",
                                   predicts ? "" : "The centre is what matters here."});
    }
}

void add_solves(WriteTransaction& update, int count) {
    for (int number = 0; number < count; ++number) {
        record(update, hive::Entry{"puzzles", "solve", format_day(utc_day(update.now)),
                                   player(update, number)});
    }
}

void grant(WriteTransaction& update, int count, std::string_view name) {
    std::vector<modes::credits::Posting> grants;
    grants.reserve(count);
    for (int number = 0; number < count; ++number) {
        grants.push_back({"grant", fmt::format("{}:{}", name, number),
                          modes::credits::owner_here(update, player(update, number, name)), 1'000});
    }
    modes::credits::book(update, std::move(grants));
}

void add_bets(WriteTransaction& update, int count) {
    grant(update, count, "Player");
    const std::string game = update.active().front().text();
    for (int number = 0; number < count; ++number) {
        record(
            update,
            modes::credits::own_entry(
                {"bet", "", {player(update, number)}, 1, game, number % 2 == 0 ? "white" : "black"},
                number));
    }
}

// Only the arbiter's result, which holds the whole game.
void add_duel(WriteTransaction& update, int number) {
    const auto seat = [&](int index) {
        return hive::Byline{player(update, index % duellists), update.address(), update.now};
    };
    hive::Line line{.ended_at = update.now,
                    .seats = {seat(number), seat(number + 1 + number / duellists % 19)}};
    auto position = line.start;
    while (line.length() < 10) {
        const auto move = move_of(position, long_mate, line.length());
        line.plies.push_back({move, line.seat(position.side_to_move())});
        position = position.after(move);
    }
    line.end = {chess::Status::Resignation, static_cast<chess::Color>(number % 3 % 2)};
    const auto id = GameId::from_hash(hive::hash(std::to_string(number)));
    record(update, modes::duels::SealedResult{id, number, {}, line}.entry());
}

hive::Success give(WriteTransaction& update, int number, std::string_view line) {
    const auto verbs = commands::verbs_of(update.settings.modes);
    const auto command = commands::verb_of(verbs, line)->read({cut(line, ' ').second});
    auto outcome = commands::carry_out(update, {player(update, number)}, command.value());
    if (!outcome) {
        throw std::runtime_error{fmt::format("{}: {}", line, outcome.error().reason.name)};
    }
    return *std::move(outcome);
}

void begin_a_duel(WriteTransaction& update) {
    const auto id = std::get<GameId>(give(update, 0, "CHALLENGE WHITE").facts.front().value);
    give(update, 1, "ACCEPT " + id.text());
}

// Each has written to the robot, and has an alias.
void add_people(WriteTransaction& update, int count) {
    for (int number = 0; number < count; ++number) {
        update.store.mail_users.save(mail_user_for(update, player(update, number)));
        (void)join_names(update, player(update, number), player(update, number, "Alias"));
    }
}

class Calendar {
public:
    Calendar(node::Node& node, Time end) : node_(node), end_(end) {}

    void on(int days_ago, const std::function<void(WriteTransaction&)>& work) const {
        node_.clock = [time = end_ - std::chrono::days{days_ago}] { return time; };
        WriteTransaction update{node_};
        work(update);
        update.commit();
    }

    // The arbiter does its work before and after.
    void live(int days_ago, const std::function<void(WriteTransaction&)>& work) const {
        on(days_ago, node::on_run);
        on(days_ago, work);
        on(days_ago, node::on_run);
    }

private:
    node::Node& node_;
    Time end_;
};

void add_entries(WriteTransaction& update, const std::string& kind, int count, bool is_past) {
    if (kind == "votes") {
        add_votes(update, count);
    } else if (kind == "comments") {
        add_comments(update, count, {is_past ? 2 : 1});
    } else if (kind == "solves") {
        add_solves(update, count);
    } else if (kind == "bets") {
        add_bets(update, count);
        modes::credits::book_what_is_due(update);
        is_past ? play_a_game(update, 0, duellists) : grant(update, callers, "Caller");
    } else {
        throw std::runtime_error{"there is no kind of history called " + kind};
    }
}

void fill_with_entries(const Calendar& calendar, const Shape& shape) {
    for (int day = shape.count / 2 / shape.a_day; day >= 0; --day) {
        calendar.live(day, [&](WriteTransaction& update) {
            add_entries(update, shape.kind, day > 0 ? shape.a_day : shape.count / 2, day > 0);
        });
    }
}

// A hundred a day, so that the shorter past too fills the twelve weeks of the statistics.
void fill_with_duels(const Calendar& calendar, const Shape& shape) {
    const int a_day = shape.a_day * 2 / 5;
    for (int number = 0; number < shape.count;) {
        calendar.on((shape.count - number) / a_day, [&](WriteTransaction& update) {
            for (const int end = number + a_day; number < end; ++number) {
                add_duel(update, number);
            }
        });
    }
    calendar.live(0, begin_a_duel);
}

void fill_with_players(const Calendar& calendar, const Shape& shape) {
    const int a_day = shape.kind == "crowd" ? shape.moves : shape.a_day;
    calendar.on(0, [&](WriteTransaction& update) { add_people(update, shape.count); });
    for (int day = shape.moves / a_day, played = 0; day > 0; --day) {
        calendar.live(day, [&](WriteTransaction& update) {
            for (; played < shape.moves - (day - 1) * a_day; played += 14) {
                play_a_game(update, played, shape.count);
            }
        });
    }
    calendar.on(0, node::on_run);
}

void fill_with_rivals(const Calendar& calendar, const Shape& shape) {
    calendar.on(0, [&](WriteTransaction& update) {
        const auto add = [&](const hive::Entry& entry) {
            record(update, entry);
            return update.store.events.id_at(update.store.events.last());
        };
        const auto eve = player(update, 0, "Eve");
        const std::string id =
            GameId::from_hash(add(modes::duels::Challenge{{eve}}.entry())).text();
        for (int number = 0; number < shape.count; ++number) {
            const auto accept = add({"duels", "accept", id, player(update, number)});
            add({"duels", "start", id, eve, 0, accept.text()});
        }
    });
}

// Pawns have more such moves than any benchmark needs.
std::string a_pawns_move(const node::Game& game) {
    const auto position = game.replay().position();
    const auto legal = position.legal_moves();
    const auto is_quiet = [&](chess::Move move) {
        return position.piece_at(move.from())->type == chess::PieceType::Pawn &&
               std::abs(move.to().rank() - move.from().rank()) == 1 && !position.is_capture(move);
    };
    const auto found = std::ranges::find_if(legal, is_quiet);
    return fmt::format("MOVE {} {}", game.id.text(),
                       to_uci(found != legal.end() ? *found : legal[0]));
}

std::string command_for(const ReadTransaction& state, std::string_view kind, int number) {
    const auto boards = state.active();
    if (kind == "votes") {
        return "VOTE e4";
    }
    if (kind == "comments") {
        return "SAY 1 White has the better of it.";
    }
    if (kind == "solves") {
        return "SOLVE " + modes::Puzzle::latest(state, modes::PuzzleKind::Mate, 1).at(0).answer();
    }
    if (kind == "bets") {
        return fmt::format("BET {} WHITE 1", boards.front().text());
    }
    const auto games = kind == "duels"
                           ? state.store.games.unended(GameRange::of_series(GameId::hashed_series))
                           : boards;
    return a_pawns_move(state.game(games.at(number % games.size())).value());
}

}  // namespace

void fill(node::Node& node, const Shape& shape) {
    const auto clock = node.clock;
    const bool has_players = shape.kind == "players" || shape.kind == "crowd";
    const auto way = has_players              ? fill_with_players
                     : shape.kind == "rivals" ? fill_with_rivals
                     : shape.kind == "duels"  ? fill_with_duels
                                              : fill_with_entries;
    way({node, node.now()}, shape);
    node.clock = clock;
}

std::string request(node::Node& node, std::string_view kind, int number) {
    WriteTransaction update{node};
    const auto from =
        kind == "duels" ? player(update, number % 2) : player(update, number, "Caller");
    // The caller has a key, which proves the mail.
    auto user = node::mail_user_for(update, from);
    user.key = "ABCD-EFGH-JKLM";
    update.store.mail_users.save(user);
    const auto message =
        ftn::compose_netmail({from.address, from.name, *user.key, command_for(update, kind, number),
                              update.now, static_cast<std::uint32_t>(number)},
                             {update.settings.robot, update.address(), ftn::Charset::cp437()});
    update.commit();
    const auto& link = update.settings.links.all.at(0);
    return ftn::write_packet({link.address, update.address(), link.password}, update.now,
                             pack_message(message));
}

}  // namespace chesshive::past
