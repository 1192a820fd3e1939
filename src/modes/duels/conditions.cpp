#include "modes/duels/conditions.hpp"

#include "engine/notation.hpp"
#include "hive/score.hpp"

namespace chesshive::modes::duels {
namespace {

bool begins_with(const std::vector<std::string>& line, const std::vector<std::string>& start) {
    return std::ranges::mismatch(line, start).in2 == start.end();
}

}  // namespace

Conditions::Conditions(const ReadTransaction& state, const Duel& duel, Color side)
    : game_(duel.id), side_(side), position_(duel.line.replay().position()) {
    for (const auto& ply : duel.line.plies) {
        played_.push_back(to_uci(ply.move));
    }
    for (const auto& each : state.store.database.column<std::string>(
             "SELECT line FROM duel_conditions WHERE game = ? AND side = ? ORDER BY rowid", game_,
             name(side))) {
        const auto moves = words(each);
        Moves line{moves.begin(), moves.end()};
        if (duel.is_in_play() && line.size() > played_.size() && begins_with(line, played_)) {
            lines_.push_back(std::move(line));
        }
    }
}

bool Conditions::add(const std::vector<chess::Move>& moves) {
    Moves line = played_;
    for (const auto move : moves) {
        line.push_back(to_uci(move));
    }
    std::erase_if(lines_, [&](const Moves& other) {
        const auto [ours, theirs] = std::ranges::mismatch(line, other);
        const auto fork = static_cast<Ply>(ours - line.begin()) + 1;
        return theirs == other.end() || (ours != line.end() && hive::mover(fork) == side_);
    });
    if (std::ranges::none_of(lines_,
                             [&](const Moves& other) { return begins_with(other, line); })) {
        lines_.push_back(std::move(line));
    }
    return lines_.size() <= most_lines;
}

void Conditions::save(WriteTransaction& update) const {
    auto& tables = update.store.database;
    tables.run("DELETE FROM duel_conditions WHERE game = ? AND side = ?", game_, name(side_));
    for (const auto& line : lines_) {
        tables.run("INSERT INTO duel_conditions VALUES (?, ?, ?)", game_, name(side_),
                   join(line, " "));
    }
}

std::optional<chess::Move> Conditions::answer() const {
    return lines_.empty() || position_.side_to_move() != side_
               ? std::nullopt
               : from_uci(position_, lines_.front().at(played_.size()));
}

std::vector<std::string> Conditions::spelled() const {
    std::vector<std::string> texts;
    for (const auto& line : lines_) {
        chess::Game game{position_};
        for (const auto& uci : std::span{line}.subspan(played_.size())) {
            game.play(from_uci(game.position(), uci).value());
        }
        texts.push_back(hive::spell_moves(game));
    }
    return texts;
}

}  // namespace chesshive::modes::duels
