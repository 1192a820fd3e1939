#include <algorithm>

#include "base/text.hpp"
#include "engine/pgn.hpp"
#include "engine/viewer.hpp"
#include "engine/wasm/answers.hpp"

namespace chesshive::wasm {
namespace {

using chess::PgnGame;
using chess::PgnReader;

// Each of its `moves` has the `move` as a board takes it, `glyphs`, `comment` and `variations`.
std::string line_json(const chess::PgnLine& line, chess::Position position) {
    std::vector<std::string> moves;
    for (const auto& each : line.moves) {
        std::vector<std::string> glyphs;
        for (const auto glyph : each.glyphs) {
            glyphs.push_back(chess::in_quotes(chess::glyph_sign(glyph)));
        }
        std::vector<std::string> variations;
        for (const auto& variation : each.variations) {
            variations.push_back(line_json(variation, position));
        }
        moves.push_back(R"({"move":)" + viewer_move(position, each.move) + R"(,"glyphs":[)" +
                        join(glyphs, ",") + R"(],"comment":)" + chess::in_quotes(each.comment) +
                        R"(,"variations":[)" + join(variations, ",") + "]}");
        position = position.after(each.move);
    }
    return R"({"comment":)" + chess::in_quotes(line.comment) + R"(,"moves":[)" + join(moves, ",") +
           "]}";
}

Result<PgnGame> worded(Result<PgnGame, chess::PgnError> game) {
    if (!game) {
        return Error{"at line " + std::to_string(game.error().line) + ", " + game.error().message};
    }
    return *std::move(game);
}

// A result has two slashes, and a board that is cut short may have fewer than its seven.
bool is_meant_as_fen(std::string_view text) {
    return split(cut(text, ' ').first, '/').size() > 3 && !text.starts_with('{');
}

std::vector<Result<PgnGame>> games_in(std::string_view text) {
    if (const auto fen = trim(without_byte_order_mark(text)); is_meant_as_fen(fen)) {
        const auto start = chess::Position::from_fen(fen);
        if (!start) {
            return {Error{"the FEN is wrong: " + start.error().message}};
        }
        return {PgnGame{{}, {{"SetUp", "1"}, {"FEN", start->fen()}}, *start}};
    }
    std::vector<Result<PgnGame>> games;
    PgnReader reader{text, PgnReader::Detail::All};
    while (auto game = reader.next()) {
        games.push_back(worded(*std::move(game)));
    }
    if (games.empty()) {
        games.emplace_back(PgnGame{});
    }
    return games;
}

std::string name_of(const PgnGame& game) {
    const auto known = [&](std::string_view tag) {
        return game.tag(tag) == "?" ? "" : game.tag(tag);
    };
    if (known("White").empty() && known("Black").empty()) {
        return std::string{known("Event")};
    }
    return std::string{known("White").empty() ? "?" : known("White")}.append(" – ").append(
        known("Black").empty() ? "?" : known("Black"));
}

// The seven that the export format requires come first, in their order.
void complete_tags(PgnGame& game) {
    decltype(game.tags) roster{{"Event", "?"},         {"Site", "?"},  {"Date", "????.??.??"},
                               {"Round", "?"},         {"White", "?"}, {"Black", "?"},
                               {"Result", game.result}};
    for (const auto& tag : game.tags) {
        const auto known = std::find_if(roster.begin(), roster.end(),
                                        [&](const auto& each) { return each.first == tag.first; });
        (known != roster.end() ? *known : roster.emplace_back()) = tag;
    }
    roster.at(6).second = game.result;
    game.tags = std::move(roster);
}

}  // namespace

Answer read_text(std::string_view question) {
    const auto [number, text] = cut(question, '\n');
    const auto games = games_in(text);
    const auto& game =
        games[std::min(parse_number<std::size_t>(number).value_or(0), games.size() - 1)];
    std::vector<std::string> names;
    names.reserve(games.size());
    for (const auto& each : games) {
        names.push_back(chess::in_quotes(each ? name_of(*each) : "(cannot be read)"));
    }
    const std::string start = R"({"names":[)" + join(names, ",") + "],";
    if (!game) {
        return start + R"("fault":)" + chess::in_quotes(game.error().message) + '}';
    }
    std::string head;
    for (const auto& [name, value] : game->tags) {
        head += '[' + name + ' ' + chess::in_quotes(value) + ']';
    }
    return start + R"("head":)" + chess::in_quotes(head) + R"(,"fen":")" + game->start.fen() +
           R"(","result":")" + game->result + R"(","line":)" + line_json(*game, game->start) + '}';
}

Answer export_text(std::string_view question) {
    auto game = games_in(question).front();
    if (!game) {
        return game.error();
    }
    complete_tags(*game);
    return lines_json(write_pgn(*game));
}

std::string lines_json(std::string_view text) {
    std::vector<std::string> lines;
    for (const auto line : split(text, '\n')) {
        lines.push_back(chess::in_quotes(line));
    }
    return '[' + join(lines, ",") + ']';
}

}  // namespace chesshive::wasm
