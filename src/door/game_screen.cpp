// A game's board, to play or vote on, or to step through.
#include <algorithm>

#include "base/text.hpp"
#include "commands/inbox.hpp"
#include "commands/own_verbs.hpp"
#include "door/picker.hpp"
#include "door/screens.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {
namespace {

constexpr std::ptrdiff_t plies_listed = 5;
// The rest of the room is for talk.
constexpr std::ptrdiff_t live_plies_listed = 1;

class GameScreen : public Screen {
public:
    GameScreen(Caller& caller, node::Game game, std::optional<Color> own_side)
        : caller_(caller), game_(std::move(game)) {
        const auto mover = game_.end ? Color::White : game_.mover_of(game_.length() + 1);
        picker_.marks.is_flipped = own_side.value_or(mover) == Color::Black;
    }

    Frame draw(const ReadTransaction& state) override {
        follow(state);
        node::Game shown = game_;
        if (replayed_) {
            shown.plies.resize(*replayed_);
            shown.end.reset();
        }
        const auto plies = score(shown);
        const auto listed = is_live() ? live_plies_listed : plies_listed;
        const std::span latest{plies.end() - std::min(listed, std::ssize(plies)), plies.end()};
        const auto row = [&](const hive::ScoredPly& ply) {
            return render::merged(render::ply_view(state.masks(), ply),
                                  {{"move", pad(ply.numbered(), 12)},
                                   {"name", clip(state.masks().name_of(ply.byline.player), 17)}});
        };
        const GameContext context{state, caller_.templates, game_, caller_.player};
        const bool is_watched =
            std::ranges::count(state.store.mail_users.watched(caller_.player), game_.id) > 0;

        const auto notes = render::merged(
            caller_.colours(),
            {{"board",
              render::with_notes(game_view(state.masks(), caller_.templates, shown), context)},
             {"plies", render::json_list(latest, row)},
             {"watched", is_watched},
             {"next_row", is_live() ? Json() : find_next_row(state)},
             {"is_replay", replayed_.has_value()},
             {"shown", shown.length()},
             {"length", game_.length()}});
        const auto actions = actions_of(context);
        const auto tick = game_.kind->next_tick(state, game_.id);
        return {.body = caller_.templates.render("door/game.txt", notes),
                .hint = hint(state, actions),
                .choices = choices(context, actions, is_watched),
                .board = picker_.draw(shown.replay()),
                .once_shown = [this] { mark_seen(); },
                .topic = tick ? game_.id.text() : "",
                .lasts = tick};
    }

    bool press(Key key) override {
        if (!game_.end && !replayed_ && picker_.press(key, game_.replay().position())) {
            return true;
        }
        if (!caller_.typed.empty()) {
            return false;
        }
        const Ply shown = replayed_.value_or(game_.length());
        if (key.byte == '<' || key.byte == ',' || key.kind == Key::Kind::Left) {
            replay(shown - 1);
        } else if (key.byte == '>' || key.byte == '.' || key.kind == Key::Kind::Right) {
            replay(shown + 1);
        } else if (key.kind == Key::Kind::Home || key.kind == Key::Kind::End) {
            replay(key.kind == Key::Kind::Home ? 0 : game_.length());
        } else {
            return false;
        }
        return true;
    }

    Verdict enter(const std::string& line) override {
        if (equal_ignoring_case(line, "F")) {
            flip();
        } else if (const auto move = commands::Move::of(game_.id, line, board()->ply);
                   commands::looks_like_play(move.typed)) {
            caller_.give(move);
            replay(game_.length());
        } else {
            return open_game_named(caller_, line);
        }
        return Verdict::Taken;
    }

    std::optional<store::Shown> board() const override {
        return store::Shown{game_.id, replayed_.value_or(game_.length()) + 1};
    }

private:
    bool is_live() const { return game_.kind->traits().is_live; }

    // A move that is begun is for the board as it was then. In a live game nobody else can make it,
    // so it may be begun while the opponent thinks.
    void follow(const ReadTransaction& state) {
        if (!picker_.is_busy() || is_live()) {
            game_ = state.game(game_.id).value_or(game_);
            replayed_ = replayed_ < game_.length() ? replayed_ : std::nullopt;
        }
    }

    void mark_seen() {
        const std::pair shown{is_live() ? 0 : game_.length(), game_.end};
        if (std::exchange(seen_, shown) != shown) {
            caller_.mark_seen(game_.id);
        }
    }

    // The next row of their own, going round. Once this game is dealt with, any will do.
    Json find_next_row(const ReadTransaction& state) {
        auto rows = inbox_of(state, caller_.player).waiting;
        if (const auto at = std::ranges::find(rows, game_.id, &node::InboxRow::game);
            at != rows.end()) {
            std::rotate(rows.begin(), at, rows.end());
            std::erase_if(rows, [&](const node::InboxRow& row) {
                return !row.is_own || row.game == game_.id;
            });
        }
        std::stable_partition(rows.begin(), rows.end(), std::mem_fn(&node::InboxRow::is_own));
        next_ = rows.empty() ? std::nullopt : rows.front().game;
        return rows.empty() ? Json()
                            : commands::waiting_json({state, caller_.templates, caller_.player},
                                                     {state, caller_.player}, rows.front());
    }

    void flip() { picker_.marks.is_flipped = !picker_.marks.is_flipped; }

    void replay(Ply ply) {
        replayed_ = ply < game_.length() ? std::optional{std::max(ply, 0)} : std::nullopt;
        picker_.reset();
    }

    std::string hint(const ReadTransaction& state, const render::Actions& actions) const {
        if (game_.end || replayed_) {
            return caller_.templates.phrase("door.hint.replay");
        }
        if (game_.is_waiting) {
            return caller_.templates.phrase(is_live() ? "door.hint.live_waiting"
                                                      : "door.hint.waiting");
        }
        for (const auto& action : actions) {
            if (!action.hint.empty()) {
                return caller_.templates.phrase("door.hint." + std::string{action.hint});
            }
        }
        const auto refusal = refusal_of_turn(state, game_, caller_.player);
        return refusal
                   ? formatter_for(state, caller_.templates).word(*refusal)
                   : caller_.templates.phrase("door.hint.board", render::with_identity({}, game_));
    }

    // No move begins with any of these keys.
    std::vector<Choice> choices(const GameContext& context, const render::Actions& actions,
                                bool is_watched) {
        std::vector<Choice> found{{'\t', "next_game", [this] { open_next_game(); }}};
        for (const auto* const mode : presentations(context)) {
            mode->add_board_keys(caller_, context, found);
        }
        std::ranges::move(action_keys(caller_, context, actions), std::back_inserter(found));
        if (!game_.end && !game_.kind->traits().is_local &&
            !side_of(context.state, game_.seats, caller_.player)) {
            found.push_back({'W', is_watched ? "unwatch" : "watch",
                             [this] { toggle_watching(caller_, game_.id); }});
        }
        found.insert(found.end(), {{'I', "history", [this] { show_history(); }},
                                   {'U', "flip", [this] { flip(); }},
                                   caller_.way_back('X')});
        return found;
    }

    // The questions among its actions, such as its analysis, are answered below its moves.
    void show_history() {
        caller_.open(text_screen(caller_, [this](const ReadTransaction& state) {
            std::string text = caller_.ask(state, "HISTORY", {.game = game_.id});
            for (const auto& action :
                 render::actions_of({state, caller_.templates, game_, caller_.player})) {
                if (verb_of(caller_.verbs, action.word)->is_question) {
                    text += "\n\n" + caller_.ask(state, action.word, {.game = game_.id});
                }
            }
            return Frame{text};
        }));
    }

    // To the next in their inbox. With none, round the games in the order of the list, or from one
    // that is barred to the first that is not.
    void open_next_game() {
        auto next = next_;
        if (!next) {
            const auto state = caller_.read();
            const auto games = games_for(state, caller_.player);
            const auto open = open_among(state, games, caller_.player);
            const auto& round = open.empty() || open == std::vector{game_.id} ? games : open;
            const auto at = std::ranges::find(round, game_.id);
            if (!round.empty()) {
                next = at == round.end() || at + 1 == round.end() ? round.front() : at[1];
            }
        }
        if (next) {
            caller_.go_back();
            open_game(caller_, *next);
        }
    }

    Caller& caller_;
    node::Game game_;
    std::optional<Ply> replayed_;
    std::optional<GameId> next_;  // in their inbox
    std::optional<std::pair<Ply, std::optional<hive::Ending>>> seen_;
    Picker picker_{caller_};
};

}  // namespace

void open_game(Caller& caller, GameId game) {
    auto found = find_game(caller.read(), game);
    if (!found) {
        caller.message = formatter_for(caller.read(), caller.templates).word(found.error());
        return;
    }
    const auto side = side_of(caller.read(), found->seats, caller.player);

    caller.open(std::make_shared<GameScreen>(caller, *std::move(found), side));
}

void toggle_watching(Caller& caller, GameId game) {
    const auto watched = caller.read().store.mail_users.watched(caller.player);
    caller.give_typed(std::ranges::count(watched, game) > 0 ? "UNWATCH" : "WATCH", {.game = game});
}

Screen::Verdict open_game_named(Caller& caller, std::string_view line,
                                const std::function<void(Caller&, GameId)>& choose) {
    auto game = commands::take_game(line);
    if (!game) {
        const commands::Opponents opponents{caller.read(), caller.player};
        if (const auto games = opponents.take_from(line); !games.empty()) {
            const auto chosen = opponents.choose(games, commands::Stage::InPlay, std::nullopt);
            game = chosen ? std::optional{*chosen} : std::nullopt;
        }
    }
    if (!game || !line.empty()) {
        return Screen::Verdict::Unknown;
    }
    choose(caller, *game);
    return Screen::Verdict::Taken;
}

}  // namespace chesshive::door
