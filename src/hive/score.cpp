#include "hive/score.hpp"

#include <algorithm>

#include <fmt/compile.h>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "engine/pgn.hpp"

namespace chesshive::hive {
namespace {

bool earns_checkmate(const Line& line, Ply ply) {
    return ply == line.length() && ply > 1 && line.end &&
           line.end->status == chess::Status::Checkmate &&
           line.at(ply).byline.key() != line.at(ply - 1).byline.key();
}

std::string pgn_date(const Line& line) {
    std::string date = line.plies.empty() ? "????.??.??" : format_day(day_of(line, 1));
    std::ranges::replace(date, '-', '.');
    return date;
}

std::string pgn_name(const Line& line, chess::Color side) {
    if (line.seats.empty()) {
        return "The hive";
    }
    const std::string& name = line.seat(side).player.name;
    return name.empty() ? "?" : name;
}

const char* termination_of(chess::Status status) {
    if (status == chess::Status::Timeout) {
        return "time forfeit";
    }
    return status == chess::Status::Abandoned ? "abandoned" : "normal";
}

}  // namespace

// A missing neighbour is taken to lie on the side where it would belong.
Day day_of(const Line& line, Ply ply) {
    const Time before = ply > 1 ? line.at(ply - 1).byline.time : Time::min();
    const Time after = ply < line.length() ? line.at(ply + 1).byline.time : Time::max();
    return utc_day(
        std::clamp(line.at(ply).byline.time, std::min(before, after), std::max(before, after)));
}

// As with days, each stamp is held between its neighbours.
std::optional<Time> time_of_ending(const Line& line, std::optional<Time> sealed_at) {
    if (!line.end || line.plies.empty()) {
        return line.end ? sealed_at : std::nullopt;
    }
    const Time last = line.plies.back().byline.time;
    const Time before = line.length() > 1 ? line.at(line.length() - 1).byline.time : Time::min();
    const Time after = sealed_at.value_or(Time::max());
    const Time moved = std::clamp(last, std::min(before, after), std::max(before, after));
    return is_decided_by_people(line.end->status) ? std::max(moved, sealed_at.value_or(moved))
                                                  : moved;
}

std::string ScoredPly::numbered() const {
    return hive::numbered(skipped + ply, san);
}

chess::PieceType ScoredPly::piece() const {
    if (san.starts_with('O')) {
        return chess::PieceType::King;
    }
    return san.front() < 'a' ? *chess::parse_piece_type(san.front()) : chess::PieceType::Pawn;
}

std::vector<ScoredPly> score(const Line& line) {
    std::vector<ScoredPly> plies;
    plies.reserve(line.plies.size());
    auto position = line.start;
    for (Ply ply = 1; ply <= line.length(); ++ply) {
        const auto& [move, byline] = line.at(ply);
        plies.push_back({ply, to_uci(move), to_san(position, move), byline, day_of(line, ply),
                         earns_checkmate(line, ply), line.nominal(0)});
        position = position.after(move);
    }
    return plies;
}

std::string numbered(Ply ply, std::string_view san) {
    return std::to_string(move_number(ply))
        .append(mover(ply) == chess::Color::White ? ". " : "...")
        .append(san);
}

std::string spell_moves(const chess::Game& game) {
    std::vector<std::string> spelled;
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        const auto& before = game.position_before(index);
        const std::string san = to_san(before, game.moves()[index]);
        const bool is_numbered = index == 0 || before.side_to_move() == Color::White;
        spelled.push_back(is_numbered ? numbered(next_ply(before), san) : san);
    }
    return join(spelled, " ");
}

std::string_view result_token(const std::optional<Ending>& end) {
    if (!end || !end->verdict()) {
        return "*";
    }
    if (!end->winner) {
        return "1/2-1/2";
    }
    return end->winner == chess::Color::White ? "1-0" : "0-1";
}

std::string to_pgn(GameId game, const Line& line, Comments comments,
                   const std::vector<Remark>& remarks, Tags tags) {
    const std::string result{result_token(line.end)};
    chess::PgnGame pgn{{},
                       {{"Event", "ChessHive game " + game.text()},
                        {"Site", "FidoNet"},
                        {"Date", pgn_date(line)},
                        {"Round", game.text()},
                        {"White", pgn_name(line, chess::Color::White)},
                        {"Black", pgn_name(line, chess::Color::Black)},
                        {"Result", result}},
                       line.start,
                       result};
    if (line.end) {
        pgn.tags.emplace_back("Termination", termination_of(line.end->status));
    }
    for (auto& [name, value] : pgn.tags) {
        const auto own = tags.extract(name);
        value = own ? own.mapped() : value;
    }
    pgn.tags.insert(pgn.tags.end(), tags.begin(), tags.end());
    pgn.moves.reserve(line.plies.size());
    for (const auto& [move, byline] : line.plies) {
        pgn.moves.push_back({move});
        if (comments == Comments::PlayerAndTime) {
            const Address address = byline.player.address;
            pgn.moves.back().comment = fmt::format(FMT_COMPILE("{}, {}{}"), byline.player.name,
                                                   address.is_local() ? "" : address.text() + ", ",
                                                   format_time(byline.time));
        }
    }
    for (const auto& remark : remarks) {
        auto& comment = remark.ply == 0 ? pgn.comment : pgn.moves.at(remark.ply - 1).comment;
        comment += (comment.empty() ? "" : " | ") + remark.text;
    }
    return write_pgn(pgn);
}

}  // namespace chesshive::hive
