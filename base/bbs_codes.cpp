#include "base/bbs_codes.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace chesshive {
namespace {

// What follows the @ of an e-mail or FidoNet address. No code begins like that.
bool is_rest_of_address(std::string_view text) {
    return text.find_first_of("./") != std::string_view::npos &&
           (is_digit(text.front()) || ascii_upper(text.front()) != text.front());
}

// PCBoard's @X1F, Wildcat's @1F@, and Synchronet's @NAME@ and @NAME:argument@. Older releases of
// Synchronet look past the end of a line for the second @.
bool is_at_code(std::string_view after) {
    if (after.size() >= 3 && ascii_upper(after.front()) == 'X' &&
        parse_number<unsigned>(after.substr(1, 2), 16)) {
        return true;
    }
    const auto end = after.find_first_of("@ ");
    return end != std::string_view::npos && after[end] == '@' &&
           !is_rest_of_address(after.substr(0, end));
}

// As in "  4 |[K]", where a piece on a board's first file has just moved.
bool is_edge_of_board(std::string_view before, std::string_view after) {
    const auto rank = before.substr(before.size() - std::min<std::size_t>(before.size(), 4));
    return rank.size() == 4 && rank.starts_with("  ") && is_digit(rank[2]) && rank[3] == ' ' &&
           after.size() >= 3 && after[2] == ']';
}

// Mystic, Renegade, Celerity, WWIV and RIP between them give a meaning to nearly all that can
// follow a bar. What is left is how a square of our boards begins: "|(", "|>" and "|[wK]".
bool is_pipe_code(std::string_view before, std::string_view after) {
    if (after.starts_with('[')) {
        return after.size() >= 2 && ascii_lower(after[1]) != after[1] &&
               !is_edge_of_board(before, after);
    }
    return !after.empty() && static_cast<unsigned char>(after.front()) > ' ' &&
           after.front() != '(' && after.front() != '>';
}

bool begins_a_code(std::string_view text, std::size_t at) {
    switch (text[at]) {
        case '@':
            return is_at_code(text.substr(at + 1));
        case '|':
            return is_pipe_code(text.substr(0, at), text.substr(at + 1));
        // Older releases of Synchronet take either of these for ESC.
        case '`':
        case '\xFA':
            return text.substr(at + 1).starts_with('[');
        default:
            return false;
    }
}

}  // namespace

std::vector<std::size_t> find_bbs_codes(std::string_view text) {
    std::vector<std::size_t> found;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (begins_a_code(text, at)) {
            found.push_back(at);
        }
    }
    return found;
}

std::string without_bbs_codes(std::string_view text, const std::vector<std::size_t>& keep) {
    std::string plain{text};
    for (const auto at : find_bbs_codes(text)) {
        if (!std::ranges::binary_search(keep, at)) {
            plain[at] = text[at] == '|' ? '!' : '?';
        }
    }
    return plain;
}

}  // namespace chesshive
