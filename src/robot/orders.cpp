#include "robot/orders.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "robot/player_key.hpp"

namespace chesshive::robot {
namespace {

using commands::take_game;

// A longer line is prose, or is no text at all.
constexpr std::size_t longest_line = 1'000;
// An editor may have broken a line that is this long.
constexpr std::size_t full_line = 55;

bool starts_ignoring_case(std::string_view text, std::string_view start) {
    return equal_ignoring_case(text.substr(0, start.size()), start);
}

bool is_reply(std::string_view subject) {
    return std::ranges::any_of(std::array{"re:", "re^", "re[", "aw:", "fw:", "fwd:"},
                               [&](auto mark) { return starts_ignoring_case(subject, mark); });
}

// "> text", or with the writer's initials: " AB> text".
bool is_quoted(std::string_view line) {
    const auto initials = cut(line, '>').first;
    return line.starts_with('|') || (initials.size() < line.size() &&
                                     count_characters(initials) <= 5 && words(initials).size() < 2);
}

// What follows a tear line, a signature's dashes or "-----Original Message-----" is not for us.
bool ends_the_letter(std::string_view line) {
    return line == "--" || line == "---" || line.starts_with("--- ") ||
           (line.starts_with("---") && ascii_lower(line).find("message") != std::string::npos);
}

std::string_view without_punctuation(std::string_view text) {
    return text.substr(0, text.find_last_not_of(".!?:,\"'`") + 1);
}

struct Phrase {
    explicit Phrase(std::string_view line) {
        const auto quotes = std::min(line.find_first_not_of("\"'`"), line.size());
        line.remove_prefix(quotes);
        line.remove_suffix(quotes > 0 && (line.ends_with('"') || line.ends_with('`')) ? 1 : 0);
        line = trim(line.substr(starts_ignoring_case(line, "please ") ? 7 : 0));
        is_marked = line.starts_with('%') || line.starts_with('/');
        line = trim(line.substr(is_marked ? 1 : 0));
        whole = line;
        const auto end = std::min(line.find_first_of(" #0123456789"), line.size());
        word = without_punctuation(line.substr(0, end));
        rest = trim(line.substr(end));
    }

    // Prose seldom has capitals throughout or a number second.
    bool is_shaped_like_a_command() const {
        auto arguments = rest;
        return is_marked || take_game(arguments) || (word.size() > 2 && word == ascii_upper(word));
    }

    bool is_marked = false;
    std::string_view whole;
    std::string_view word;
    std::string_view rest;
};

bool is_key_line(const Phrase& phrase) {
    return equal_ignoring_case(phrase.word, "KEY") && words(phrase.rest).size() <= 3;
}

class Finder {
public:
    explicit Finder(const Verbs& verbs) : verbs_(verbs) {}

    // Commands may share a line, parted by semicolons or commas.
    void read_line(std::string_view written, bool is_in_subject) {
        const std::string kept = take_keys(written);
        const std::string_view line = kept;
        const bool may_go_on = std::exchange(prose_may_go_on_, false);
        const bool is_full = count_characters(written) >= full_line;
        if (may_go_on && !line.empty() && !is_command(line) && !is_key_line(Phrase{line})) {
            orders.all.back().arguments += ' ' + kept;
            prose_may_go_on_ = is_full;
            return;
        }
        const std::size_t before = orders.all.size();
        std::size_t start = 0;
        for (auto at = line.find_first_of(",;"); at < line.size();
             at = line.find_first_of(",;", at + 1)) {
            const Verb* const first = find(Phrase{trim(line.substr(start))}.word);
            if ((first == nullptr || !first->takes_prose) && is_command(line.substr(at + 1))) {
                read_phrase(trim(line.substr(start, at - start)), is_in_subject);
                start = at + 1;
            }
        }
        read_phrase(trim(line.substr(start)), is_in_subject);
        prose_may_go_on_ = is_full && !is_in_subject && orders.all.size() > before &&
                           orders.all.back().verb->takes_prose && orders.all.back().is_understood;
    }

    Orders orders;

private:
    const Verb* find(std::string_view word) const {
        const auto found = std::ranges::find(verbs_, ascii_upper(word), &Verb::word);
        return found == verbs_.end() ? nullptr : &*found;
    }

    bool is_command(std::string_view text) const {
        const Phrase phrase{trim(text.substr(0, text.find_first_of(",;")))};
        auto rest = phrase.whole;
        return (find(phrase.word) != nullptr || take_game(rest)) && understand(phrase);
    }

    // A key may stand anywhere. Taking it out keeps it from being quoted.
    std::string take_keys(std::string_view line) {
        std::vector<std::string> kept;
        for (const auto word : words(line)) {
            if (!has_form_of_key(without_punctuation(word))) {
                kept.emplace_back(word);
                continue;
            }
            orders.keys.emplace_back(without_punctuation(word));
            if (!kept.empty() && equal_ignoring_case(without_punctuation(kept.back()), "KEY")) {
                kept.pop_back();
            }
        }
        return join(kept, " ");
    }

    std::optional<Order> understand(const Phrase& phrase) const {
        if (const Verb* const verb = find(phrase.word)) {
            std::string_view polite = without_punctuation(phrase.rest);
            if (ascii_lower(polite).ends_with("please")) {
                polite = without_punctuation(trim(polite.substr(0, polite.size() - 6)));
            }
            for (const auto arguments : {phrase.rest, polite}) {
                if (verb->fits(arguments)) {
                    return Order{verb, std::string{arguments}};
                }
            }
        }
        std::string_view move = phrase.whole;
        if (chess::looks_like_move(move) || (take_game(move) && chess::looks_like_move(move))) {
            return Order{find("MOVE"), std::string{phrase.whole}};
        }
        return std::nullopt;
    }

    const Verb* meant_by(const Phrase& phrase) const {
        std::vector<std::string_view> names;
        for (const auto& verb : verbs_) {
            names.push_back(verb.word);
        }
        const auto [name, slips] = nearest(phrase.word, names);
        const bool is_short = words(phrase.rest).size() <= 2;
        const bool is_near = slips <= (phrase.word.size() > 5 ? 2U : 1U) && phrase.word.size() > 2;
        const bool is_lower = phrase.word == ascii_lower(phrase.word) && phrase.rest.empty();
        const bool is_meant = phrase.is_marked || (slips == 0 && is_short) ||
                              (is_near && (phrase.is_shaped_like_a_command() || is_lower));
        if (is_meant) {
            return find(name);
        }
        // "PLAY 3 e4"
        std::string_view move = phrase.rest;
        return take_game(move) && chess::looks_like_move(move) ? find("MOVE") : nullptr;
    }

    void read_phrase(std::string_view text, bool is_in_subject) {
        const Phrase phrase{text};
        if (text.empty()) {
            return;
        }
        if (is_key_line(phrase)) {
            orders.keys.emplace_back(phrase.rest);
            return;
        }
        auto order = understand(phrase);
        if (const Verb* const meant = order ? nullptr : meant_by(phrase)) {
            order = Order{.verb = meant, .is_understood = false};
        }
        if (!order) {
            return;
        }
        order->line = text;
        order->is_in_subject = is_in_subject;
        add(*std::move(order));
    }

    // People often put the same command in the subject and the body.
    void add(Order order) {
        const auto twin = std::ranges::find_if(orders.all, [&](const Order& each) {
            return each.verb == order.verb && each.is_in_subject &&
                   (!each.is_understood || fold_case_and_spacing(each.arguments) ==
                                               fold_case_and_spacing(order.arguments));
        });
        if (twin != orders.all.end() && !order.is_in_subject) {
            *twin = std::move(order);
        } else if (orders.all.size() < most_orders) {
            orders.all.push_back(std::move(order));
        } else {
            orders.has_too_many = true;
        }
    }

    const Verbs& verbs_;
    bool prose_may_go_on_ = false;
};

}  // namespace

Orders read_orders(const ftn::Message& message, const Verbs& verbs) {
    Finder finder{verbs};
    const std::string subject = tidy(message.subject.substr(0, longest_line));
    // As with AreaFix, the subject may be the key.
    finder.orders.keys.push_back(subject);
    if (!is_reply(subject)) {
        finder.read_line(subject, true);
    }
    for (std::string_view rest = without_byte_order_mark(message.text);
         !rest.empty() && !finder.orders.has_too_many;) {
        const auto [written, after] = cut(rest, '\n');
        rest = after;
        const std::string line = written.size() > longest_line ? "" : tidy(written);
        if (ends_the_letter(line)) {
            break;
        }
        finder.read_line(is_quoted(line) ? "" : line, false);
    }
    return std::move(finder.orders);
}

std::optional<store::Shown> board_in_subject(std::string_view subject) {
    std::string_view rest = cut(subject, '#').second;
    const auto game = take_game(rest);
    const auto [number, dots] = cut(rest, '.');
    const auto move = parse_number<std::uint16_t>(number);
    if (!is_reply(trim(subject)) || !game || !move) {
        return std::nullopt;
    }
    return store::Shown{*game, 2 * *move - (dots.starts_with('.') ? 0 : 1)};
}

}  // namespace chesshive::robot
