#include "robot/lines.hpp"

#include <algorithm>
#include <regex>
#include <span>

#include "base/text.hpp"
#include "engine/typed_move.hpp"
#include "render/game_views.hpp"

namespace chesshive::robot {
namespace {

using Source = Line::Source;

// So many squeezed characters tell one place in our mail from the others.
constexpr std::size_t landmark = 16;
// No editor breaks a line that is shorter, or into more pieces.
constexpr std::size_t narrowest_broken = 30;
constexpr std::ptrdiff_t most_tails = 3;

// "> text", or with the writer's initials: " AB> text". But "<e4>" and "e2>e4" are moves.
bool is_quoted(std::string_view line) {
    const auto initials = cut(line, '>').first;
    const bool is_marked = initials.size() < line.size() && count_characters(initials) <= 5 &&
                           words(initials).size() < 2 &&
                           initials.find('<') == std::string_view::npos;
    const bool is_move = initials.size() >= 2 && is_digit(initials[1]) && words(line).size() == 1 &&
                         chess::looks_like_move(line);
    return line.starts_with('|') || (is_marked && !is_move);
}

std::string_view without_quote_marks(std::string_view line) {
    constexpr int deepest = 9;
    for (int depth = 0; depth < deepest && is_quoted(line); ++depth) {
        line = trim(line.substr(line.starts_with('|') ? 1 : line.find('>') + 1));
    }
    return line;
}

bool begins_a_signature(std::string_view line) {
    return line == "--" || line == "---" || line.starts_with("--- ");
}

// "-----Original Message-----"
bool begins_a_copy(std::string_view line) {
    return line.starts_with("---") && ascii_lower(line).find("message") != std::string::npos;
}

bool goes_on_with_the_list(const Line& quote, const Line& next) {
    constexpr std::ptrdiff_t shortest_list = 3;
    const auto listed = words(quote.text);
    const auto more = words(next.text);
    return std::ssize(listed) >= shortest_list && !more.empty() &&
           std::all_of(listed.end() - shortest_list, listed.end(), chess::looks_like_move) &&
           std::ranges::all_of(more, chess::looks_like_move) &&
           render::is_listed_before(listed.back(), more.front());
}

// For mail that is not remembered, the shape must tell: a few lines in the midst of a quoted
// sentence, or more of a list of moves.
void guess_at_tails(const Line& quote, std::span<Line> after) {
    if (quote.width < narrowest_broken || !quote.is_unfinished()) {
        return;
    }
    after = after.first(std::min(most_tails + 1, std::ssize(after)));
    const auto end = std::ranges::find_if(
        after, [](const Line& each) { return each.source != Source::Writer || each.text.empty(); });
    const bool is_enclosed = end != after.end() && end->source == Source::Quote;
    const Line* before = &quote;
    for (auto line = after.begin();
         line != end && (is_enclosed || goes_on_with_the_list(*before, *line)); ++line) {
        line->source = Source::Tail;
        before = &*line;
    }
}

}  // namespace

bool Line::is_unfinished() const {
    return !text.empty() &&
           std::string_view{".!?:)>|\""}.find(text.back()) == std::string_view::npos;
}

std::string without_colour(std::string_view text) {
    if (text.find_first_of("[|@\x01\x03") == std::string_view::npos) {
        return std::string{text};
    }
    // Mystic's and Renegade's, PCBoard's, Wildcat's, Synchronet's and WWIV's follow ANSI's.
    static const std::regex codes{
        "\x1B\\[[0-9;?]{0,40}[A-Za-z]|\\[[0-9;]{1,40}m|\\|([0-3][0-9]|CL|CR|DE|PA)|"
        "@X[0-9A-F]{2}|@[0-9A-F]{2}@|\x01.|\x03[0-9]"};
    static const std::regex steps_right{"\x1B\\[[0-9]{0,3}C"};
    return std::regex_replace(std::regex_replace(std::string{text}, steps_right, " "), codes, "");
}

std::string squeeze(std::string_view text) {
    std::string kept = without_colour(text);
    // A question mark is what a conversion leaves of a letter that it lacks.
    std::erase_if(kept, [](unsigned char c) { return c <= ' ' || c > '~' || c == '?'; });
    return kept;
}

// A line is a tail if, in our mail, it follows what stands before it here.
std::vector<Line> read_lines(std::string_view text, std::string_view our_words) {
    const auto is_ours = [&](const std::string& letters) {
        return our_words.find(letters) != std::string_view::npos;
    };
    std::vector<Line> lines;
    std::vector<std::size_t> strange_quotes;
    Source own = Source::Writer;
    std::string before;
    for (const auto written : split(without_byte_order_mark(text), '\n')) {
        const std::string plain = without_colour(written);
        Line& line = lines.emplace_back(Line{
            own, tidy(plain), count_characters(plain.substr(0, plain.find_last_not_of(' ') + 1))});
        std::string letters = squeeze(line.text);
        if (!letters.empty() && before.size() == landmark && is_ours(before + letters)) {
            line.source = Source::Tail;
        } else if (is_quoted(line.text)) {
            line.source = Source::Quote;
            letters = squeeze(without_quote_marks(line.text));
        } else if (begins_a_copy(line.text)) {
            lines.pop_back();
            break;
        } else if (!line.text.empty() || trim(written).empty()) {
            own = begins_a_signature(line.text) ? Source::Signature : own;
            before.clear();
        }
        before += letters;
        before.erase(0, before.size() - std::min(before.size(), landmark));
        const bool may_be_broken = line.source == Source::Quote || line.text.starts_with("http");
        if (may_be_broken && line.width >= narrowest_broken && !is_ours(before)) {
            strange_quotes.push_back(lines.size() - 1);
        }
    }
    for (const auto index : strange_quotes) {
        guess_at_tails(lines[index], std::span{lines}.subspan(index + 1));
    }
    return lines;
}

}  // namespace chesshive::robot
