#include "robot/kept_answers.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace chesshive::robot {
namespace {

// An answer that is more than receipts is kept in words.
constexpr std::string_view worded_answer = "answer";
constexpr std::size_t bytes_in_a_phrase = 280;

node::Notification in_words(const commands::Reply& reply) {
    return {node::Urgency::Receipt,
            {worded_answer,
             {{"text", join(reply.paragraphs, "\n\n")},
              {"boards", store::spell(reply.shown.boards)},
              {"has_the_inbox", reply.news_shown.has_value()},
              {"fills_a_screen", reply.fills_a_screen}}}};
}

}  // namespace

void keep_answer(WriteTransaction& update, const commands::Reply& reply, const Json& view,
                 const std::optional<std::string>& msgid) {
    for (auto each : reply.is_receipt() ? reply.receipts : std::vector{in_words(reply)}) {
        each.what.facts.push_back({"view", view.dump()});
        if (msgid) {
            each.what.facts.push_back({"answers", *msgid});
        }
        notify(update, reply.player, "receipt " + std::to_string(update.next_serial()),
               std::move(each));
    }
}

void add_to_mail(commands::Reply& mail, Json& view, const node::Notification& notification) {
    const Facts& facts = notification.what.facts;
    view.update(Json::parse(fact_of<std::string>(facts, "view").value_or("{}")));
    if (notification.what.name != worded_answer) {
        return mail.tell(notification.what);
    }
    mail.say(fact_of<std::string>(facts, "text").value());
    for (const auto& board : store::read_boards(fact_of<std::string>(facts, "boards").value())) {
        mail.count_as_shown(board);
    }
    if (fact_of<bool>(facts, "has_the_inbox").value()) {
        mail.news_shown.emplace();
    }
    mail.fills_a_screen = mail.fills_a_screen || fact_of<bool>(facts, "fills_a_screen").value();
}

std::size_t bytes_in_a_mail(const node::Notification& notification) {
    return notification.what.name == worded_answer
               ? fact_of<std::string>(notification.what.facts, "text").value().size()
               : bytes_in_a_phrase;
}

std::optional<std::string> mail_answered_by(const std::vector<node::Notification>& all) {
    std::optional<std::string> msgid;
    for (const auto& each : all) {
        if (auto own = fact_of<std::string>(each.what.facts, "answers")) {
            msgid = std::move(own);
        }
    }
    return msgid;
}

}  // namespace chesshive::robot
