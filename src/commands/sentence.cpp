#include "commands/sentence.hpp"

#include <algorithm>
#include <regex>

#include "base/text.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::commands {

std::optional<GameId> Sentence::take_game() {
    const auto named = game ? game : commands::take_game(arguments);
    return named || !answered ? named : answered->game;
}

std::optional<GameId> take_game(std::string_view& text) {
    std::string_view rest = trim(text);
    for (const std::string_view prefix : {"game", "#"}) {
        if (equal_ignoring_case(rest.substr(0, prefix.size()), prefix)) {
            rest = trim(rest.substr(prefix.size()));
        }
    }
    const auto end = std::min(rest.find_first_of(" :,"), rest.size());
    const auto game = GameId::parse(rest.substr(0, end));
    if (game) {
        text = trim(rest.substr(std::min(end + 1, rest.size())));
    }
    return game;
}

bool looks_like_play(std::string_view text) {
    return chess::looks_like_move(text) || chess::looks_like_score(text);
}

std::string_view move_in(std::string_view text) {
    for (std::string_view move = text; !move.empty();) {
        if (looks_like_play(move)) {
            return move;
        }
        const auto gap = move.rfind(' ');
        if (gap == std::string_view::npos || std::ranges::any_of(move.substr(gap), is_digit) ||
            move.size() - gap <= 2 || chess::looks_like_move(move.substr(gap))) {
            break;
        }
        move = move.substr(0, gap - (move[gap - 1] == ',' ? 1 : 0));
    }
    return text;
}

bool take_draw_offer(std::string_view& text) {
    constexpr std::size_t longest_offer = 50;
    static const std::regex offer{
        R"(( ?\(=\)| =|[,.;!]? (- )?\(?((with|and|(how|what) about|would you like|(do you )?want|fancy) )?(i )?((offer|offers|offering|propose) )?(you )?(an? )?(offer of a )?draw( offer(ed)?)?)[?.!]{0,3}\)?$)",
        std::regex::icase};
    const auto end = text.substr(text.size() - std::min(text.size(), longest_offer));
    std::match_results<std::string_view::const_iterator> match;
    if (!std::regex_search(end.begin(), end.end(), match, offer)) {
        return false;
    }
    text.remove_suffix(match.length());
    return true;
}

std::optional<Color> parse_side(std::string_view word) {
    const std::string lower = ascii_lower(word);
    const bool has_filler = lower.starts_with("for ") || lower.starts_with("as ");
    const std::string_view side = has_filler ? cut(lower, ' ').second : lower;
    return hive::parse_color(side == "w" ? "white" : side == "b" ? "black" : side);
}

}  // namespace chesshive::commands
