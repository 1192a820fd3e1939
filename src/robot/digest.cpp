#include "robot/digest.hpp"

#include <algorithm>

#include "node/local_time.hpp"
#include "node/play.hpp"
#include "render/game_views.hpp"
#include "render/player_views.hpp"

namespace chesshive::robot {
namespace {

using render::View;

constexpr int most_endings = 20;

// Mail must not go on for ever to somebody who has left.
constexpr std::chrono::days silence_that_stops_it{90};

View ending_view(node::Update& update, render::Templates& templates, const hive::Player& player,
                 hive::GameId game) {
    const auto line = update.game(game).value();
    const auto share = update.store.careers.share_in(player.key(), game).value_or(store::Share{});
    const auto winner = line.end->winner;
    const int winning_moves = winner == chess::Color::White ? share.white_moves : share.black_moves;
    View view = game_view(templates, line);
    if (winner && winning_moves > 0) {
        view.set("winning_moves", winning_moves);
    }
    return view;
}

}  // namespace

std::string write_digest(node::Update& update, render::Templates& templates,
                         store::Reader& reader) {
    auto& store = update.store;
    const auto player = identify(update, reader.player);
    const auto open = open_among(update, update.in_play(), player);
    std::vector<View> waiting;
    for (const auto game : store.readers.watched(player)) {
        if (std::ranges::count(open, game) > 0) {
            waiting.push_back(game_view(templates, update.game(game).value()));
        } else if (const auto summary = update.summary(game); summary && summary->final) {
            store.readers.set_watching(player, game, false);
        }
    }
    const auto ended = store.games.ended_since(reader.digest_mark, most_endings);
    const bool is_last = update.now - reader.heard_at > silence_that_stops_it;

    reader.digest_mark = store.games.last_ending();
    reader.digest_due.reset();
    if (!is_last) {
        reader.digest_due = node::local_day(update.settings.timezone, update.now).end;
    }
    const auto ending = [&](hive::GameId game) {
        return ending_view(update, templates, player, game);
    };
    return templates.render(
        "mail/digest.txt",
        with_open_games(render::allowance_view(update, player), update, templates, open)
            .set("waiting", std::move(waiting))

            .set("ended", render::views_of(ended, ending))
            .set("is_last", is_last));
}

}  // namespace chesshive::robot
