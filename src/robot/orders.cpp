#include "robot/orders.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "robot/lines.hpp"
#include "robot/phrase.hpp"
#include "robot/player_key.hpp"

namespace chesshive::robot {
namespace {

// A longer line is prose, or is no text at all.
constexpr std::size_t longest_line = 1'000;
// Editors break lines at some width from the first of these to the last, and most of them past the
// second.
constexpr std::size_t narrowest_editor = 55;
constexpr std::size_t usual_editor = 72;
constexpr std::size_t widest_editor = 80;
constexpr std::size_t doubt_bytes = 40;

// How likely it is that an editor began a line, and not the writer.
enum class Break { Chosen, Possible, Likely };

bool leaves_a_move_to_come(std::string_view line) {
    constexpr std::array joints{"a",    "after", "and",  "be", "been", "by",   "for",    "is",
                                "like", "not",   "of",   "on", "or",   "play", "played", "than",
                                "that", "the",   "then", "to", "was",  "with"};
    return std::ranges::count(joints, ascii_lower(words(line).back())) > 0;
}

Break break_between(const Line& first, const Line& second) {
    if (first.source != Line::Source::Writer || first.text.empty() || second.text.empty() ||
        first.width < narrowest_editor || first.width > widest_editor) {
        return Break::Chosen;
    }
    const bool was_full =
        first.width + 1 + count_characters(cut(second.text, ' ').first) > usual_editor;
    if (!first.is_unfinished()) {
        return was_full ? Break::Possible : Break::Chosen;
    }
    return was_full || leaves_a_move_to_come(first.text) ? Break::Likely : Break::Possible;
}

// "Ed" spells a capture, and "Long" a castling.
bool is_their_name(std::string_view line, std::string_view name) {
    std::string initials;
    for (const auto word : words(name)) {
        initials += word.front();
        if (equal_ignoring_case(without_punctuation(line), word)) {
            return true;
        }
    }
    return without_punctuation(line) == initials;
}

class Finder {
public:
    Finder(const Verbs& verbs, const Recall& recall, const std::optional<std::string>& key)
        : grammar_(verbs, recall.answered), key_(key) {}

    void read_subject(const std::string& subject) {
        // As with AreaFix, the subject may be the key.
        orders_.has_key = is_the_key(subject);
        if (!is_reply(subject)) {
            read_commands(take_keys(subject), true, false);
        }
    }

    void read_line(const Line& line, Break before) {
        const bool is_in_prose = std::exchange(is_in_prose_, false);
        if (line.source == Line::Source::Quote || line.text.empty()) {
            return;
        }
        const std::string text = take_keys(line.text);
        if (text.size() > longest_line) {
            return read_long_line(text, line.source);
        }
        const Phrase phrase{text};
        const auto order = grammar_.read(phrase, before == Break::Likely);
        const bool is_order = order && order->is_understood;
        if (line.source != Line::Source::Writer) {
            if (is_order) {
                doubt(line.source == Line::Source::Tail ? "robot.took_for_ours"
                                                        : "robot.below_signature",
                      text);
            }
            return;
        }
        // "e4" or "draw" may be a sentence's last word, but "MOVE 3 e4" and "3 e4" are not.
        const bool is_plain = order && (order->is_bare ? grammar_.is_command(text)
                                                       : phrase.is_shaped_like_a_command());
        if (is_order && !is_plain && before == Break::Likely && !order->verb->is_question) {
            doubt("robot.took_for_prose", text);
        } else if (is_in_prose && before != Break::Chosen && !is_plain && !is_order &&
                   !text.empty()) {
            orders_.all.back().arguments += ' ' + text;
            is_in_prose_ = true;
        } else {
            read_commands(text, false, before == Break::Likely);
        }
    }

    bool is_full() const { return has_too_many_; }

    Orders finish() {
        // The tails of a whole quoted mail are worth a word only if nothing else was found.
        std::erase_if(orders_.doubts, [&](const hive::Deed& each) {
            return each.name == "robot.took_for_ours" && !orders_.all.empty();
        });
        if (has_too_many_) {
            orders_.doubts.push_back({"robot.too_many", {{"most", int{most_orders}}}});
        }
        return std::move(orders_);
    }

private:
    bool is_the_key(std::string_view text) const { return key_ && is_same_key(*key_, text); }

    // Taking a key out keeps it from being quoted or posted.
    std::string take_keys(std::string_view line) {
        if (const Phrase phrase{line}; equal_ignoring_case(phrase.word, "KEY") &&
                                       words(phrase.rest).size() <= 3 &&
                                       (phrase.is_shouted() || is_as_long_as_a_key(phrase.rest))) {
            (is_the_key(phrase.rest) ? orders_.has_key : orders_.has_wrong_key) = true;
            return "";
        }
        std::vector<std::string> kept;
        for (const auto word : words(line)) {
            const auto bare = without_punctuation(word);
            const auto label = kept.empty() ? "" : without_punctuation(kept.back());
            if (!is_the_key(bare) && !is_written_as_a_key(bare) &&
                !(label == "KEY" && is_as_long_as_a_key(bare))) {
                kept.emplace_back(word);
                continue;
            }
            (is_the_key(bare) ? orders_.has_key : orders_.has_wrong_key) = true;
            if (equal_ignoring_case(label, "KEY")) {
                kept.pop_back();
            }
        }
        return join(kept, " ");
    }

    // Once for each cause.
    void doubt(std::string_view cause, std::string_view line) {
        if (std::ranges::count(orders_.doubts, cause, &hive::Deed::name) == 0) {
            orders_.doubts.push_back({cause,
                                      {{"line", std::string{clamp_bytes(line, doubt_bytes)}},
                                       {"most", int{longest_line}}}});
        }
    }

    // A comment's own limit is the one to tell of.
    void read_long_line(std::string_view text, Line::Source source) {
        const Verb* const verb = grammar_.find(Phrase{text}.word);
        if (source != Line::Source::Writer) {
            return;
        }
        if (verb != nullptr && verb->takes_prose &&
            grammar_.is_command(clamp_bytes(text, longest_line))) {
            add({verb, std::string{Phrase{text}.rest}, std::string{text}});
        } else {
            doubt("robot.long_line", text);
        }
    }

    // Commands may share a line, parted by semicolons or commas.
    void read_commands(std::string_view line, bool is_in_subject, bool goes_on) {
        const auto read_phrase = [&](std::string_view text) {
            auto order = grammar_.read(Phrase{trim(text)}, goes_on);
            is_in_prose_ =
                order && order->is_understood && order->verb->takes_prose && !is_in_subject;
            if (order) {
                order->line = trim(text);
                order->is_in_subject = is_in_subject;
                add(*std::move(order));
            }
        };
        std::size_t start = 0;
        for (auto at = line.find_first_of(",;"); at < line.size();
             at = line.find_first_of(",;", at + 1)) {
            const Verb* const first = grammar_.find(Phrase{trim(line.substr(start))}.word);
            if ((first == nullptr || !first->takes_prose) &&
                grammar_.is_command(line.substr(at + 1))) {
                read_phrase(line.substr(start, at - start));
                start = at + 1;
            }
        }
        read_phrase(line.substr(start));
    }

    // People often put the same command in the subject and the body.
    void add(Order order) {
        auto& all = orders_.all;
        const auto twin = std::ranges::find_if(all, [&](const Order& each) {
            return each.verb == order.verb && each.is_in_subject &&
                   (!each.is_understood || fold_case_and_spacing(each.arguments) ==
                                               fold_case_and_spacing(order.arguments));
        });
        if (twin != all.end() && !order.is_in_subject) {
            all.erase(twin);
        }
        if (all.size() < most_orders) {
            all.push_back(std::move(order));
        } else {
            has_too_many_ = true;
        }
    }

    Grammar grammar_;
    const std::optional<std::string>& key_;
    Orders orders_;
    bool is_in_prose_ = false;  // the last order's words may go on
    bool has_too_many_ = false;
};

}  // namespace

Orders read_orders(const ftn::Message& message, const Verbs& verbs, const Recall& recall,
                   const std::optional<std::string>& key) {
    Finder finder{verbs, recall, key};
    finder.read_subject(tidy(without_colour(clamp_bytes(message.subject, longest_line))));
    const auto lines = read_lines(message.text, recall.our_words);
    for (std::size_t index = 0; index < lines.size() && !finder.is_full(); ++index) {
        if (!is_their_name(lines[index].text, message.from)) {
            finder.read_line(lines[index], index == 0
                                               ? Break::Chosen
                                               : break_between(lines[index - 1], lines[index]));
        }
    }
    return finder.finish();
}

}  // namespace chesshive::robot
