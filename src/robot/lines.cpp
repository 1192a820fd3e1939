#include "robot/lines.hpp"

#include <algorithm>
#include <regex>
#include <span>

#include "base/text.hpp"
#include "commands/sentence.hpp"
#include "engine/typed_move.hpp"
#include "render/game_views.hpp"
#include "robot/prose.hpp"

namespace chesshive::robot {
namespace {

using Source = Line::Source;

// So many squeezed characters tell one place in our mail from the others.
constexpr std::size_t landmark = 16;
// No editor breaks a line that is shorter, or into more pieces.
constexpr std::size_t narrowest_broken = 30;
constexpr std::ptrdiff_t most_tails = 3;
// Editors break the writer's own lines at a width from the first of these to the last, and most of
// them past the second.
constexpr std::size_t narrowest_editor = 55;
constexpr std::size_t usual_editor = 72;
constexpr std::size_t widest_editor = 80;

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
    return line == "--" || line == "---" || (line.starts_with("--- ") && !line.ends_with("wrote:"));
}

// "-----Original Message-----"
bool begins_a_copy(std::string_view line) {
    return line.starts_with("---") && ascii_lower(line).find("message") != std::string::npos;
}

// A reader adds one to every mail, perhaps unseen. But "... Nf6" is a move.
bool is_tagline(std::string_view line) {
    return (line.starts_with("...") || line.starts_with("* ") || line.starts_with("■")) &&
           !commands::looks_like_play(line);
}

bool leaves_more_to_come(std::string_view line) {
    constexpr std::array joints{"a",    "after", "and",  "be",     "been",    "by",       "for",
                                "is",   "like",  "mean", "meant",  "never",   "not",      "of",
                                "on",   "or",    "play", "played", "suggest", "suggests", "than",
                                "that", "the",   "then", "to",     "was",     "with"};
    return std::ranges::count(joints, ascii_lower(words(line).back())) > 0 ||
           (line.ends_with(',') && (is_hedged(line) || first_move_in(line)));
}

bool is_a_sign_off(std::string_view line) {
    constexpr std::array farewells{"best",    "bye",    "cheers", "greetings",
                                   "regards", "thanks", "yours"};
    return std::ranges::count(farewells, ascii_lower(line.substr(0, line.find_first_of(" ,.!")))) >
           0;
}

Line::Break break_between(const Line& first, const Line& second) {
    using Break = Line::Break;
    if (first.source != Source::Writer || first.text.empty() || second.text.empty() ||
        first.width > widest_editor) {
        return Break::Chosen;
    }
    const bool is_long = first.width >= narrowest_editor;
    const bool was_full =
        is_long && first.width + 1 + count_characters(cut(second.text, ' ').first) > usual_editor;
    if (!first.is_unfinished()) {
        return was_full && !is_a_sign_off(second.text) ? Break::Possible : Break::Chosen;
    }
    if (was_full || leaves_more_to_come(first.text)) {
        return Break::Likely;
    }
    return is_long ? Break::Possible : Break::Chosen;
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
    auto all = split(without_byte_order_mark(text), '\n');
    all.resize(std::min(all.size(), most_lines + 1));
    for (const auto written : all) {
        const std::string plain = without_colour(written);
        Line& line = lines.emplace_back(Line{
            own, tidy(plain), count_characters(plain.substr(0, plain.find_last_not_of(' ') + 1))});
        std::string letters = squeeze(line.text);
        if (!letters.empty() && before.size() == landmark && is_ours(before + letters)) {
            line.source = Source::Tail;
        } else if (is_quoted(line.text)) {
            line.source = Source::Quote;
            line.text = std::string{without_quote_marks(line.text)};
            letters = squeeze(line.text);
        } else if (begins_a_copy(line.text)) {
            lines.pop_back();
            break;
        } else if (!line.text.empty() || trim(written).empty()) {
            own = begins_a_signature(line.text) ? Source::Signature : own;
            line.source = is_tagline(line.text) ? Source::Tagline : own;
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
    for (std::size_t index = 1; index < lines.size(); ++index) {
        lines[index].start = break_between(lines[index - 1], lines[index]);
    }
    return lines;
}

}  // namespace chesshive::robot
