#include "robot/request.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "node/mail/addressing.hpp"
#include "node/mail/codes.hpp"
#include "robot/mail_verbs.hpp"

namespace chesshive::robot {
namespace {

bool is_yes_or_no(const Order& order) {
    return order.verb->word == yes || order.verb->word == no;
}

}  // namespace

Request::Request(const ReadTransaction& state, ftn::Message message, const Player& player,
                 const ftn::Recipient& owner, const Verbs& verbs)
    : reply_to(message.reply_to) {
    auto codes = node::take_codes(message.subject);
    const auto by_subject = mails_with(state, owner, codes);
    std::ranges::move(node::take_codes(message.text), std::back_inserter(codes));
    mails_read = mails_with(state, owner, codes);
    recalled = recall(state, message, player,
                      by_subject.empty() ? std::nullopt : std::optional{by_subject.front()});
    opponents = {state, player};
    orders = read_orders(message, verbs, recalled, opponents, mail_user_for(state, player).key);
}

// A YES is for what one mail listed, and never for what a forger has had held by another.
std::vector<store::Hold> Request::take_holds(WriteTransaction& update, const Player& player) const {
    auto mails = mails_read;
    if (reply_to && is_proved()) {
        mails.insert(mails.begin(), ascii_lower(*reply_to));
    }
    for (const auto& msgid : mails) {
        if (auto holds = update.store.holds.take(msgid, player.key(), update.now); !holds.empty()) {
            return holds;
        }
    }
    return {};
}

// With no clear answer they are asked about again.
void Request::answer_holds(const std::vector<store::Hold>& holds, Obeying& obeying) const {
    const auto says = [&](std::string_view word, std::string_view arguments) {
        return std::ranges::any_of(orders.all, [&](const Order& each) {
            return each.is_understood && each.verb->word == word &&
                   (is_yes_or_no(each) || equal_ignoring_case(each.arguments, arguments));
        });
    };
    const bool is_yes = says(yes, "");
    const bool is_no = says(no, "");
    for (const auto& hold : holds) {
        const auto [word, arguments] = cut(hold.line, ' ');
        if (is_yes == is_no) {
            obeying.held.push_back({hold});
        } else if (is_no) {
            obeying.drop(hold);
        } else if (!says(word, arguments)) {
            obeying.obey(hold);
        }
    }
    if (is_no && !is_yes) {
        obeying.reply.say_phrase("robot.dropped");
    }
}

// Whether the mail that it answers is about a challenge or an offer of a draw.
bool Request::is_a_question_of_ours(const Obeying& obeying) const {
    const auto board = only_board(recalled.answered);
    return board && opponents.needs_an_answer(board->game) && !recalled.subject.empty() &&
           recalled.subject != obeying.reply.templates.phrase("subject.held");
}

// "Yes" beside other orders, where nothing is held, is only a word.
void Request::obey(Obeying& obeying) {
    auto& all = orders.all;

    const bool is_about_other_things =
        std::ranges::any_of(all, &Order::is_understood) && std::ranges::none_of(all, is_yes_or_no);
    const auto holds = is_about_other_things ? std::vector<store::Hold>{}
                                             : take_holds(obeying.update, obeying.actor.player);
    if (!holds.empty()) {
        answer_holds(holds, obeying);
    }
    if (holds.empty() && all.size() == 1 && is_yes_or_no(all[0]) && all[0].is_understood &&
        is_a_question_of_ours(obeying)) {
        all[0] = {
            commands::verb_of(obeying.verbs, all[0].verb->word == yes ? "ACCEPT" : "DECLINE")};
    }
    if (all.empty() && holds.empty() && orders.is_empty && orders.doubts.empty()) {
        all.push_back({commands::verb_of(obeying.verbs, "INBOX")});
    }
    had_orders = !std::ranges::all_of(all, is_yes_or_no) || !holds.empty();
    if (had_orders) {
        std::erase_if(all, is_yes_or_no);
    }
    for (const auto& order : all) {
        obeying.obey(order, recalled.answered, opponents);
    }
}

}  // namespace chesshive::robot
