#include "robot/recall.hpp"

#include <algorithm>

#include "base/bbs_codes.hpp"
#include "base/text.hpp"
#include "commands/sentence.hpp"
#include "robot/lines.hpp"
#include "tosser/compose.hpp"

namespace chesshive::robot {
namespace {

constexpr int sent_mails_recalled = 20;
// These two bound the time that a long message takes to read.
constexpr std::size_t bytes_recalled = 48'000;
constexpr std::size_t quotes_weighed = 40;

// "Re: ChessHive game #42, 15..."
std::optional<store::Shown> board_in_subject(const ReadTransaction& state,
                                             std::string_view subject) {
    std::string_view rest = subject.substr(std::min(subject.rfind('#'), subject.size()));
    const auto id = commands::take_game(rest);
    const auto [number, dots] = cut(rest, '.');
    const auto move = parse_number<std::uint16_t>(number);
    if (!is_reply(trim(subject)) || !id || !move) {
        return std::nullopt;
    }
    const auto game = state.game(*id);
    return store::Shown{state.in_full(*id), 2 * *move - (dots.starts_with('.') ? 0 : 1) -
                                                (game ? game->nominal(0) : 0)};
}

// The one that is quoted most, or else has its subject answered. Of equals, the latest.
store::Showing likeliest(const std::vector<store::SentMail>& sent_mails,
                         const ftn::Message& request) {
    constexpr std::size_t telling = 12;
    std::vector<std::string> quotes;
    for (const auto& line : read_lines(request.text, "")) {
        if (line.source == Line::Source::Quote && quotes.size() < quotes_weighed) {
            std::string letters = squeeze(line.text);
            quotes.push_back(letters.size() >= telling ? std::move(letters) : " ");
        }
    }
    const std::string subject = tidy(request.subject);
    std::pair<std::ptrdiff_t, bool> best{0, false};
    store::Showing showing;
    for (const auto& sent_mail : sent_mails) {
        const auto is_from_it = [&](const std::string& quote) {
            return sent_mail.words.find(quote) != std::string::npos;
        };
        const std::pair likeness{std::ranges::count_if(quotes, is_from_it),
                                 is_reply(subject) && subject.ends_with(sent_mail.subject)};
        if (likeness > best) {
            best = likeness;
            showing = sent_mail.showing;
        }
    }
    return showing;
}

}  // namespace

bool is_reply(std::string_view subject) {
    const std::string start = ascii_lower(subject.substr(0, 4));
    return std::ranges::any_of(std::array{"re:", "re^", "re[", "aw:", "fw:", "fwd:"},
                               [&](auto mark) { return start.starts_with(mark); });
}

std::optional<store::Shown> only_board(const store::Showing& showing) {
    return showing.boards.size() == 1 ? std::optional{showing.boards.front()} : std::nullopt;
}

// A link may sign somebody in, and so is not kept.
store::SentMail sent_mail_of(std::string subject, std::string_view text, store::Showing showing) {
    subject = without_bbs_codes(subject);
    const std::string sent = without_bbs_codes(text);
    std::string kept;
    for (const auto line : split(sent, '\n')) {
        kept += line.starts_with("http") ? "" : squeeze(line);
    }
    return {std::move(subject), kept + squeeze(ftn::tear_line), std::move(showing)};
}

Recall recall(const ReadTransaction& state, const ftn::Message& request, const Player& player,
              const std::optional<std::string>& by_code) {
    const auto& store = state.store.sent_mails;
    auto named = store.find(ascii_lower(request.reply_to.value_or("")));
    named = named || !by_code ? named : store.find(*by_code);
    const auto latest = store.latest(player.key(), sent_mails_recalled);
    Recall found;
    if (named) {
        found = {named->showing, named->words, named->subject};
    } else if (const auto board = board_in_subject(state, request.subject)) {
        found.answered.boards = {*board};
    } else {
        found.answered = likeliest(latest, request);
    }
    for (const auto& sent_mails : {store.latest(everyone, 1), latest}) {
        for (const auto& sent_mail : sent_mails) {
            found.our_words += found.our_words.size() < bytes_recalled ? ' ' + sent_mail.words : "";
        }
    }
    return found;
}

}  // namespace chesshive::robot
