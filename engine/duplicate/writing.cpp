#include "engine/duplicate/writing.hpp"

#include <algorithm>

#include "engine/pgn.hpp"

namespace chesshive::duplicate {
namespace {

using chess::in_quotes;

std::string title_of(Seat seat) {
    return ascii_upper(name(seat).substr(0, 1)).append(name(seat).substr(1));
}

// A board has a result only if its two players' results make one of ordinary chess.
std::string result_on(const Game& game, Board board) {
    const Seat white = player_at(board, chess::Color::White);
    const Seat black = player_at(board, chess::Color::Black);
    const auto winners = game.winners();
    const auto has_won = [&](Seat seat) {
        return std::count(winners.begin(), winners.end(), seat) > 0;
    };
    if (game.loser() == white || game.loser() == black) {
        return has_won(white) ? "1-0" : (has_won(black) ? "0-1" : "*");
    }
    const bool is_drawn = game.status() != chess::Status::Active && !has_won(white) &&
                          !has_won(black) && game.on(board).status() != chess::Status::Checkmate;
    return is_drawn ? "1/2-1/2" : "*";
}

template <class Items, class Write>
std::string json_list(const Items& items, Write write) {
    std::vector<std::string> written;
    std::transform(items.begin(), items.end(), std::back_inserter(written), write);
    return '[' + join(written, ",") + ']';
}

std::string json_steps(const std::vector<Step>& steps) {
    return json_list(steps, [](Step step) { return in_quotes(step.text()); });
}

std::string json_sorted(std::vector<Step> steps) {
    std::sort(steps.begin(), steps.end(), [](Step a, Step b) { return a.text() < b.text(); });
    return json_steps(steps);
}

std::string json_squares(chess::Bitboard squares) {
    std::vector<std::string> names;
    for (const auto square : chess::Squares{squares}) {
        names.push_back(square.text());
    }
    return json_list(names, in_quotes);
}

std::string json_seat(Seat seat) {
    return in_quotes(name(seat));
}

template <class Write>
std::string json_by_board(Write write) {
    std::vector<std::string> fields;
    std::transform(boards.begin(), boards.end(), std::back_inserter(fields),
                   [&](Board board) { return in_quotes(name(board)) + ':' + write(board); });
    return '{' + join(fields, ",") + '}';
}

}  // namespace

std::string write_list(const Game& game) {
    std::string text = "# Duplicate Chess: North, South, East, West";
    for (std::size_t index = 0; index < game.steps().size(); ++index) {
        if (index % seats.size() == 0) {
            text += '\n' + std::to_string(index / seats.size() + 1) + '.';
        }
        text += ' ' + game.steps()[index].text();
    }
    return text + '\n';
}

std::string write_pgn(const Game& game, Board board) {
    chess::PgnGame record;
    record.result = result_on(game, board);
    record.tags = {{"Event", "Duplicate Chess"},
                   {"Site", "?"},
                   {"Date", "????.??.??"},
                   {"Round", "-"},
                   {"White", title_of(player_at(board, chess::Color::White))},
                   {"Black", title_of(player_at(board, chess::Color::Black))},
                   {"Result", record.result},
                   {"Board", ascii_upper(name(board))}};
    if (game.status() != chess::Status::Active) {
        record.tags.emplace_back("ProvisionalEnding", name(game.status()));
    }
    for (const auto move : game.on(board).moves()) {
        record.moves.push_back({move});
    }
    return write_pgn(record);
}

std::string write_json(const Game& game) {
    const auto fen = [&](Board board) { return in_quotes(game.on(board).position().fen()); };
    const auto ghosts = [&](Board board) { return json_squares(game.ghosts(board)); };
    const auto one_sided = [&](Board board) { return json_sorted(game.legal_only_on(board)); };
    const auto check = [&](Board board) {
        const auto& position = game.on(board).position();
        return position.in_check() ? in_quotes(position.king(position.side_to_move()).text())
                                   : "null";
    };
    return R"({"status":)" + in_quotes(name(game.status())) + R"(,"turn":)" +
           json_seat(game.turn()) + R"(,"legal":)" + json_sorted(game.legal()) + R"(,"boards":)" +
           json_by_board(fen) + R"(,"loser":)" + (game.loser() ? json_seat(game.turn()) : "null") +
           R"(,"winners":)" + json_list(game.winners(), json_seat) + R"(,"is_provisional":)" +
           (game.status() != chess::Status::Active ? "true" : "false") + R"(,"moves":)" +
           json_steps(game.steps()) + R"(,"ghosts":)" + json_by_board(ghosts) + R"(,"checks":)" +
           json_by_board(check) + R"(,"legal_only_on":)" + json_by_board(one_sided) + '}';
}

std::string write_json(const Refusal& refusal) {
    const auto objection = [](const Refusal::Objection& each) {
        return R"({"board":)" + in_quotes(name(each.board)) + R"(,"cause":)" +
               in_quotes(each.cause) + '}';
    };
    return R"({"error":)" + in_quotes(name(refusal.kind)) + R"(,"number":)" +
           std::to_string(refusal.number) + R"(,"seat":)" + json_seat(refusal.seat) +
           R"(,"move":)" + in_quotes(refusal.typed) + R"(,"illegal_on":)" +
           json_list(refusal.objections, objection) + R"(,"candidates":)" +
           json_sorted(refusal.candidates) + '}';
}

}  // namespace chesshive::duplicate
