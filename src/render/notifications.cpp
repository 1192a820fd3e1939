#include "render/notifications.hpp"

#include <algorithm>
#include <array>

#include "node/games/pace.hpp"
#include "node/games/play.hpp"
#include "render/phrases.hpp"
#include "store/db/facts.hpp"

namespace chesshive::render {
namespace {

using node::Follower;
using node::Notification;
using node::Urgency;

constexpr std::size_t most_endings = 20;
constexpr std::array channels_with_bookmarks{store::Channel::Inbox, store::Channel::Digest,
                                             store::Channel::Alerts};
constexpr int endings_weighed = 1'000;
constexpr std::chrono::days warning_of_abandonment{3};

bool is_theirs(const Follower& follower, Ply ply) {
    return follower.state.person_of(follower.game.at(ply).byline) == follower.player.key();
}

void tell_of_moves(const Follower& follower, std::vector<Notification>& news) {
    const auto& game = follower.game;
    Ply own = game.length();
    while (own > 0 && !is_theirs(follower, own)) {
        --own;
    }
    const Ply count = game.length() - std::max(follower.seen_plies, own);
    if (count <= 0) {
        return;
    }
    const auto plies = score(game);
    Facts facts{
        {"game", game.id}, {"last", plies.back()}, {"count", count}, {"several", count > 1}};
    const bool is_answer = own > 0 && own >= follower.seen_plies;
    if (is_answer) {
        facts.insert(facts.end(), {{"yours", plies[own - 1].numbered()}, {"answer", plies[own]}});
    }
    news.push_back({is_answer || follower.is_watching() ? Urgency::Alert : Urgency::News,
                    {is_answer ? "tiding.answered" : "tiding.moves", std::move(facts)}});
}

void warn_of_abandonment(const ReadTransaction& state, const node::Game& game,
                         std::vector<Notification>& news) {
    if (!game.id.is_classic() || game.plies.empty()) {
        return;
    }
    const Time deadline =
        game.plies.back().byline.time + std::chrono::days{state.rules().game_abandon_days};
    if (deadline - state.now < warning_of_abandonment) {
        news.push_back(
            {Urgency::Standing,
             {"tiding.idle",
              {{"game", game.id}, {"deadline", deadline}, {"is_due", deadline <= state.now}}}});
    }
}

// A game with seats concerns only its players and its watchers.
std::vector<GameId> endings_for(const ReadTransaction& state, const Player& player,
                                std::int64_t since) {
    const auto watched = state.store.mail_users.watched(player);
    std::vector<GameId> games;
    for (const auto id : state.store.games.ended_since(since, endings_weighed)) {
        const auto seats = state.store.games.summary(id).value().seats;
        if (seats.empty() || node::side_of(state, seats, player) ||
            std::ranges::count(watched, id) > 0) {
            games.push_back(id);
        }
        if (games.size() == most_endings) {
            break;
        }
    }
    return games;
}

Notification tell_of_the_end(const Follower& follower, Templates& templates) {
    const auto& game = follower.game;
    Facts facts{{"game", game.id}, {"state", describe(templates, *game.end)}};
    const auto share = follower.state.store.careers.share_in(follower.player.key(), game.id)
                           .value_or(store::Share{});
    const auto winner = game.end->winner;
    if (const int moves = winner == Color::White ? share.white_moves : share.black_moves;
        winner && moves > 0 && game.seats.empty()) {
        facts.push_back({"winning_moves", moves});
    }
    const bool is_their_doing = !game.kind->traits().is_by_vote && hive::ending_of(game.replay()) &&
                                is_theirs(follower, game.length());
    return {!is_their_doing && follower.is_involved() ? Urgency::Alert : Urgency::News,
            {phrase_of_an_end, std::move(facts)}};
}

// What the person did themselves is left out, and so are the moves and the end of a game in which
// they have a seat, since its mode tells them of those.
std::vector<Notification> news_for(const Follower& follower, Templates& templates) {
    const auto& state = follower.state;
    const auto& game = follower.game;
    std::vector<Notification> news;
    const bool is_seated = side_of(state, game.seats, follower.player).has_value();
    if (game.end && !is_seated) {
        news.push_back(tell_of_the_end(follower, templates));
    } else if (!is_seated && !game.kind->traits().is_by_vote) {
        tell_of_moves(follower, news);
        warn_of_abandonment(state, game, news);
    }
    for (const auto* const mode : state.modes()) {
        mode->add_news(follower, news);
    }

    for (auto& each : news) {
        each.game = game.id;
        each.urgency = is_seated ? std::max(each.urgency, Urgency::News) : each.urgency;
    }
    return news;
}

// Of all that has happened up to now.
store::Bookmark bookmark_of(const ReadTransaction& state, const Player& player) {
    store::Bookmark bookmark{state.store.events.last(), state.store.games.last_ending()};
    for (const auto id : in_play_for(state, player)) {
        bookmark.boards.push_back({id, state.summary(id).value().plies + 1});
    }
    return bookmark;
}

std::vector<Notification> news_of_games(const ReadTransaction& state, Templates& templates,
                                        const Player& player, store::Channel channel) {
    // Somebody who has never looked at their inbox finds there what their mail has yet to tell.
    auto stored = state.store.bookmarks.find(player.key(), channel);
    for (const auto other : channels_with_bookmarks) {
        stored = stored ? stored : state.store.bookmarks.find(player.key(), other);
    }
    const auto since = stored ? *stored : bookmark_of(state, player);
    std::vector<Notification> all;
    auto games = endings_for(state, player, since.ending);
    std::ranges::copy(furthest_first(state, in_play_for(state, player)), std::back_inserter(games));
    for (const auto id : games) {
        if (const auto game = state.game(id)) {
            const auto board = std::ranges::find(since.boards, id, &store::Shown::game);
            const Ply seen = board == since.boards.end() ? 0 : board->ply - 1;
            const Follower follower{state, *game, player, since.event, seen};
            auto news = news_for(follower, templates);
            // An inbox is read too often to repeat what concerns only others.
            std::erase_if(news, [&](const Notification& each) {
                return each.urgency == Urgency::Standing && channel == store::Channel::Inbox &&
                       !follower.is_involved();
            });
            std::ranges::move(news, std::back_inserter(all));
        }
    }
    std::erase_if(all, [&](const Notification& each) { return !goes_to(each.urgency, channel); });
    return all;
}

}  // namespace

std::vector<Notification> unread(const ReadTransaction& state, Templates& templates,
                                 const Player& player, store::Channel channel) {
    const auto stored = state.store.notifications.due(player, channel);
    std::vector<Notification> all{stored.rbegin(), stored.rend()};
    std::ranges::move(news_of_games(state, templates, player, channel), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, &Notification::urgency);
    return all;
}

std::string id_of(const Notification& notification) {
    const auto& [name, facts] = notification.what;
    return hive::to_hex(
        hive::hash(std::string{name} + store::pack_facts(facts)).raw().substr(0, 6));
}

// A bookmark has one place, so it moves only once all the news behind it has been seen.
void mark_seen(WriteTransaction& update, Templates& templates, const Player& player,
               const NewsIds& ids, store::Channel shown_in) {
    const auto is_seen = [&](const Notification& each) {
        return each.urgency == Urgency::Standing || ids.contains(id_of(each));
    };
    for (const auto& each : update.store.notifications.due(player, store::Channel::Inbox)) {
        if (is_seen(each)) {
            update.store.notifications.mark_shown(each, shown_in);
        }
    }
    auto& bookmarks = update.store.bookmarks;

    if (!std::ranges::all_of(news_of_games(update, templates, player, store::Channel::Inbox),
                             is_seen)) {
        return;
    }
    const auto now = bookmark_of(update, player);
    for (const auto channel : channels_with_bookmarks) {
        if (channel == store::Channel::Inbox || bookmarks.find(player.key(), channel)) {
            bookmarks.set(player.key(), channel, now);
        }
    }
}

void mark_seen(WriteTransaction& update, const Player& player, GameId game) {
    for (const auto& each : update.store.notifications.due(player, store::Channel::Inbox)) {
        if (each.game == game && each.subject == game.text()) {
            update.store.notifications.mark_shown(each, store::Channel::Inbox);
        }
    }
    for (const auto channel : channels_with_bookmarks) {
        if (auto bookmark = update.store.bookmarks.find(player.key(), channel)) {
            auto& boards = bookmark->boards;
            std::erase_if(boards, [&](const store::Shown& each) { return each.game == game; });
            boards.push_back({game, update.game(game).value().length() + 1});
            update.store.bookmarks.set(player.key(), channel, *bookmark);
        }
    }
}

void mark_read(WriteTransaction& update, const Player& player, store::Channel channel,
               const std::optional<NewsIds>& only) {
    for (const auto& each : update.store.notifications.due(player, channel)) {
        if (!only || only->contains(id_of(each))) {
            update.store.notifications.mark_shown(each, channel);
        }
    }
    update.store.bookmarks.set(player.key(), channel, bookmark_of(update, player));
}

std::vector<std::string> take_notices(WriteTransaction& update, const Formatter& formatter,
                                      const Player& player) {
    std::vector<std::string> texts;
    for (const auto& each : update.store.notifications.due(player, store::Channel::Answer)) {
        update.store.notifications.mark_shown(each, store::Channel::Answer);
        texts.push_back(formatter.word(each.what));
    }
    return texts;
}

}  // namespace chesshive::render
