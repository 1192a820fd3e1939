#include "node/announcement.hpp"

#include <fmt/core.h>

#include "node/notifications.hpp"

namespace chesshive::node {
namespace {

// Three lines of the door's first screen.
constexpr std::size_t announcement_characters = 200;

std::vector<Player> people_to_tell(const ReadTransaction& state) {
    auto people = state.store.mail_users.heard_since(state.now - store::MailUser::longest_silence);
    for (const auto* const kind : state.kinds()) {
        for (const auto game : state.in_play(*kind)) {
            for (const auto& seat :
                 state.store.games.summary(game).value_or(store::GameSummary{}).seats) {
                if (seat.node == state.address()) {
                    people.push_back(seat.player);
                }
            }
        }
    }
    return people;
}

}  // namespace

Result<Done> announce(WriteTransaction& update, const std::string& text) {
    if (count_characters(text) > announcement_characters) {
        return Error{fmt::format("an announcement has at most {} characters, and this has {}",
                                 announcement_characters, count_characters(text))};
    }
    // The same words again within their fortnight are no news.
    const bool is_new = text != announcement(update);
    update.store.slots.set(store::slot::announcement, text);
    update.store.slots.set(store::slot::announced, update.now);
    if (is_new) {
        update.store.notifications.take_back(announcement_subject);
        for (const auto& player : text.empty() ? std::vector<Player>{} : people_to_tell(update)) {
            notify(update, player, announcement_subject,
                   {Urgency::Personal, {"announcement", {{"announcement", text}}}});
        }
    }
    return Done{};
}

std::string announcement(const ReadTransaction& state) {
    const auto since = state.store.slots.get(store::slot::announced);
    return since && state.now - *since < announcement_life
               ? state.store.slots.get(store::slot::announcement).value()
               : "";
}

}  // namespace chesshive::node
