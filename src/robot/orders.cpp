#include "robot/orders.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "robot/lines.hpp"
#include "robot/mentions.hpp"
#include "robot/phrase.hpp"
#include "robot/player_key.hpp"
#include "robot/prose.hpp"

namespace chesshive::robot {
namespace {

// A longer line is prose, or is no text at all.
constexpr std::size_t longest_line = 1'000;
constexpr std::size_t doubt_bytes = 40;
// Fewer are a greeting or a name.
constexpr std::size_t fewest_words_to_pass_on = 3;

using commands::Mention;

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

// The arguments less any game, as far as two spellings of them are alike.
std::string gist_of(const Order& order) {
    std::string_view rest = order.arguments;
    commands::take_game(rest);
    return fold_case_and_spacing(rest);
}

// It is for whichever board the message answers.
bool is_loose(const Order& order) {
    return order.verb->word == "MOVE" && order.is_bare && !order.names_its_game();
}

class Finder {
public:
    Finder(const Verbs& verbs, const Recall& recall, const commands::Opponents& opponents,
           const std::optional<std::string>& key)
        : grammar_(verbs, recall.answered, opponents),
          opponents_(opponents),
          our_subject_(recall.subject),
          keys_(key),
          has_prompt_(recall.answered.prompt) {}

    // As with AreaFix, the subject may be the key. Some editors put no "Re:" before our own.
    void read_subject(const std::string& subject) {
        const std::string text = keys_.take_from(subject);
        const auto after_re = trim(is_reply(text) ? cut(text, ' ').second : text);
        const std::string ours = fold_case_and_spacing(our_subject_);
        if (!ours.empty() && (is_reply(text) ? ours.starts_with(fold_case_and_spacing(after_re))
                                             : ours == fold_case_and_spacing(text))) {
            return;
        }
        if (!is_reply(text)) {
            read_commands(text, true);
        }
        if (understood_ == 0 && (!is_reply(text) || !ours.empty())) {
            note_games_in(text, spoken_of_);
        }
    }

    void read_line(const Line& line) {
        const Last last = std::exchange(last_, Last::Other);
        const std::string text =
            line.source == Line::Source::Quote ? line.text : keys_.take_from(line.text);
        if (text.size() > longest_line) {
            return read_long_line(text, line.source);
        }
        if (line.source == Line::Source::Writer && !text.empty()) {
            const auto before = understood_;
            read_own(text, last == Last::Command ? Line::Break::Chosen : line.start,
                     last == Last::Comment);
            if (understood_ == before && last_ != Last::Comment) {
                note_games_in(text, spoken_of_);
            }
        } else {
            pass_over(text, line.source);
        }
        orders_.is_empty =
            orders_.is_empty && (text.empty() || line.source == Line::Source::Signature ||
                                 line.source == Line::Source::Tagline);
        previous_ = text;
    }

    bool is_full() const { return has_too_many_; }

    Orders finish(bool has_more_lines) {
        drop_rivals();
        share_out_mentions(orders_.all, {.spoken_of = spoken_of_, .quoted = quoted_});
        auto& all = orders_.all;
        auto& doubts = orders_.doubts;
        // Beside a command in the text, a subject such as "move" is only a subject.
        if (std::ranges::any_of(all, &Order::is_understood)) {
            std::erase_if(
                all, [](const Order& each) { return each.is_in_subject && !each.is_understood; });
        }
        if (has_more_lines) {
            doubts.push_back({"robot.long_letter", {{"most", int{most_lines}}}});
        }
        if (has_too_many_) {
            doubts.push_back({"robot.too_many", {{"most", int{most_orders}}}});
        }
        if (all.empty() && doubts.empty() && last_resort_) {
            doubts.push_back(*last_resort_);
        }
        orders_.has_key = keys_.has_key;
        orders_.has_wrong_key = keys_.has_wrong_key;
        return std::move(orders_);
    }

private:
    // What the line before gave.
    enum class Last { Other, Command, Comment };

    static Success about(std::string_view cause, std::string_view line) {
        return {
            cause,
            {{"line", std::string{clamp_bytes(line, doubt_bytes)}}, {"most", int{longest_line}}}};
    }

    // Once for each cause.
    void doubt(std::string_view cause, std::string_view line) {
        if (std::ranges::count(orders_.doubts, cause, &Success::name) == 0) {
            orders_.doubts.push_back(about(cause, line));
        }
    }

    bool holds_an_order(std::string_view text) const {
        return std::ranges::any_of(grammar_.read(Phrase{text}), &Order::is_understood);
    }

    void note_games_in(std::string_view text, std::vector<Mention>& to) const {
        for (const auto game : games_in(text)) {
            to.push_back({{game}, true});
        }
        std::ranges::move(opponents_.mentions_in(text), std::back_inserter(to));
        if (may_speak_of_another_game(text)) {
            to.push_back({{}, speaks_of_another_game(text)});
        }
    }

    void pass_over(std::string_view text, Line::Source source) {
        if (source == Line::Source::Signature && holds_an_order(text)) {
            doubt("robot.below_signature", text);
        } else if (source == Line::Source::Tail && holds_an_order(text)) {
            last_resort_ = about("robot.took_for_ours", text);
        } else if (source == Line::Source::Quote && text.starts_with("MOVE ") &&
                   first_move_in(text)) {
            last_resort_ = about("robot.in_a_quote", text);
        }
        if (source == Line::Source::Quote || source == Line::Source::Tail) {
            note_games_in(text, quoted_);
            std::erase_if(quoted_, [](const Mention& each) { return each.games.empty(); });
        }
    }

    // "e4" or "draw" may be a sentence's last word, but "MOVE 3 e4" and "3 e4" are not. After a
    // comment that left room for it, a move alone on its line is taken as meant.
    void read_own(const std::string& text, Line::Break start, bool is_after_comment) {
        if (offers_a_draw_with_the_move(text)) {
            return;
        }
        if (heads_a_vote(text)) {
            is_voting_ = true;
            return;
        }
        const Phrase phrase{text};
        const auto found = grammar_.read(phrase);
        const bool is_order = !found.empty() && found[0].is_understood;
        const bool is_plain =
            !found.empty() &&
            (found[0].is_bare ? grammar_.is_command(text) : phrase.is_shaped_like_a_command());
        const bool goes_on =
            start == Line::Break::Likely ||
            (start == Line::Break::Possible && Line{.text = previous_}.is_unfinished() &&
             !(is_after_comment && commands::looks_like_play(text)));
        if (is_order && !is_plain && goes_on && !found[0].verb->is_question) {
            const std::string sentence = previous_ + ' ' + text;
            if (is_after_comment || !holds_an_order(sentence)) {
                return takes_back(sentence) ? void() : doubt("robot.took_for_prose", text);
            }
            read_commands(sentence, false);
        } else if (is_after_comment && start != Line::Break::Chosen && !is_plain && !is_order) {
            orders_.all.back().arguments += ' ' + text;
            last_ = Last::Comment;
        } else if (found.empty()) {
            read_prose(text);
        } else {
            read_commands(text, false);
        }
    }

    // Drops the move before, if this is a second thought.
    bool takes_back(std::string_view text) {
        auto& all = orders_.all;
        const bool does = !all.empty() && is_loose(all.back()) && takes_a_move_back(text);
        if (does) {
            doubt("robot.several_moves", text);
            all.pop_back();
        }
        return does;
    }

    void read_prose(std::string_view text) {
        read_commands(text, false);
        if (last_ != Last::Other) {
            return;
        }

        orders_.asks_to_be_deleted = orders_.asks_to_be_deleted || asks_to_be_deleted(text);
        orders_.has_words = orders_.has_words || words(text).size() >= fewest_words_to_pass_on;
        if (const auto move = first_move_in(text); move && !takes_back(text) && !last_resort_) {
            last_resort_ = about("robot.only_spoken_of", *move);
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

    // "draw?" on the line after a move.
    bool offers_a_draw_with_the_move(const std::string& line) {
        auto& all = orders_.all;
        const std::string spaced = ' ' + line;
        std::string_view rest = spaced;
        const bool does = !all.empty() && all.back().verb->word == "MOVE" && spoken_of_.empty() &&
                          quoted_.empty() && is_a_question(line) &&
                          commands::take_draw_offer(rest) && rest.empty();
        if (does) {
            all.back().offers_a_draw = true;
        }
        return does;
    }

    void read_phrase(std::string_view text, bool is_in_subject) {
        auto found = grammar_.read(Phrase{text});
        for (auto& order : found) {
            const bool is_comment = order.is_understood && order.verb->takes_prose;
            last_ = is_in_subject ? Last::Other : is_comment ? Last::Comment : Last::Command;
            if (is_loose(order) && std::exchange(is_voting_, false) &&
                grammar_.find("VOTE") != nullptr) {
                order.verb = grammar_.find("VOTE");
            }
            if (order.is_unsure) {
                doubt(is_in_subject ? "robot.unsure_subject" : "robot.unsure", text);
                continue;
            }
            if (order.is_for_a_game() && !order.verb->takes_prose && !order.names_its_game()) {
                note_games_in(found.size() == 1 ? text : text.substr(0, text.find(order.arguments)),
                              spoken_of_);
            }
            order.line = text;
            order.is_in_subject = is_in_subject;
            if (order.is_for_a_game()) {
                order.spoken_of = std::exchange(spoken_of_, {});
                order.quoted = std::exchange(quoted_, {});
            }
            add(std::move(order));
        }
    }

    // Commands may share a line, parted by semicolons or commas.
    void read_commands(std::string_view line, bool is_in_subject) {
        std::size_t start = 0;
        for (auto at = line.find_first_of(",;"); at < line.size();
             at = line.find_first_of(",;", at + 1)) {
            const Verb* const first = grammar_.find(Phrase{trim(line.substr(start))}.word);
            if ((first == nullptr || !first->takes_prose) &&
                grammar_.is_command(line.substr(at + 1))) {
                read_phrase(trim(line.substr(start, at - start)), is_in_subject);
                start = at + 1;
            }
        }
        read_phrase(trim(line.substr(start)), is_in_subject);
    }

    // People often put the same command in the subject and the body.
    void add(Order order) {
        understood_ += order.is_understood ? 1 : 0;
        // "MOVE Kmi e4" was meant for some game.
        if (!order.is_understood && !order.is_in_subject && order.verb->takes_a_game()) {
            spoken_of_.emplace_back();
        }
        auto& all = orders_.all;
        const auto twin = std::ranges::find_if(all, [&](const Order& each) {
            const bool is_alike = each.names_its_game() ? fold_case_and_spacing(each.arguments) ==
                                                              fold_case_and_spacing(order.arguments)
                                                        : gist_of(each) == gist_of(order);
            return each.verb == order.verb && each.is_in_subject &&
                   (!each.is_understood || (is_alike && (each.games_named.empty() ||
                                                         each.games_named == order.games_named)));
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

    // Several moves for one board are a list of ideas, unless numbers or quotes tell them apart.
    void drop_rivals() {
        const auto is_rival = [](const Order& each) {
            return is_loose(each) && !chess::is_numbered(each.arguments);
        };
        auto& all = orders_.all;
        const auto first = std::ranges::find_if(all, is_rival);
        const auto differs = [&](const Order& each) {
            return is_rival(each) && each.spoken_of.empty() && each.quoted.empty() &&
                   gist_of(each) != gist_of(*first);
        };
        if (!has_prompt_ && first != all.end() && std::any_of(first + 1, all.end(), differs)) {
            doubt("robot.several_moves", "");
            std::erase_if(all, is_rival);
        }
    }

    Grammar grammar_;
    const commands::Opponents& opponents_;
    std::string our_subject_;
    KeyFinder keys_;
    bool has_prompt_;
    Orders orders_;
    // A doubt that is worth a word only if nothing else is found.
    std::optional<Success> last_resort_;
    // Since the last order that was for a game.
    std::vector<Mention> spoken_of_;
    std::vector<Mention> quoted_;
    std::string previous_;
    Last last_ = Last::Other;
    int understood_ = 0;
    bool is_voting_ = false;
    bool has_too_many_ = false;
};

}  // namespace

bool Order::names_its_game() const {
    std::string_view rest = arguments;
    return !games_named.empty() || commands::take_game(rest);
}

Orders read_orders(const ftn::Message& message, const Verbs& verbs, const Recall& recall,
                   const commands::Opponents& opponents, const std::optional<std::string>& key) {
    Finder finder{verbs, recall, opponents, key};
    finder.read_subject(tidy(without_colour(clamp_bytes(message.subject, longest_line))));
    const auto lines = read_lines(message.text, recall.our_words);
    for (std::size_t index = 0; index < std::min(lines.size(), most_lines) && !finder.is_full();
         ++index) {
        finder.read_line(is_their_name(lines[index].text, message.from) ? Line{} : lines[index]);
    }
    return finder.finish(lines.size() > most_lines);
}

}  // namespace chesshive::robot
