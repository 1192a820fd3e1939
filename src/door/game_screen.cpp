// A board, to play on or to step through.
#include <algorithm>

#include "base/text.hpp"
#include "commands/obey.hpp"
#include "commands/own_verbs.hpp"
#include "door/drawing.hpp"
#include "door/screen.hpp"
#include "engine/notation.hpp"
#include "render/notes.hpp"

namespace chesshive::door {
namespace {

using Kind = Key::Kind;

constexpr std::ptrdiff_t plies_listed = 9;

class GameScreen : public Screen {
public:
    GameScreen(Caller& caller, node::Game game) : caller_(caller), game_(std::move(game)) {
        marks_.is_flipped = !game_.end && !is_whites_turn();
    }

    std::string draw(const node::State& state) override {
        // A move that is being typed is for the board that was shown when the typing began.
        if (caller_.typed.empty()) {
            game_ = state.game(game_.id).value_or(game_);
        }
        node::Game shown = game_;
        if (replayed_ && *replayed_ < game_.length()) {
            shown.plies.resize(*replayed_);
            shown.end.reset();
        }
        const auto game = shown.replay();
        const auto plies = score(shown);
        const std::span latest{plies.end() - std::min(plies_listed, std::ssize(plies)),
                               plies.end()};
        const auto row = [&](const hive::ScoredPly& ply) {
            return render::ply_view(ply).set("move", pad(ply.numbered(), 12));
        };
        const auto notes =
            caller_.colours()
                .set("board", with_notes(game_view(caller_.templates, shown),
                                         {state, caller_.templates, game_, caller_.player}))
                .set("plies", render::views_of(latest, row))
                .set("is_replay", replayed_.has_value())
                .set("shown", shown.length())
                .set("length", game_.length());
        return beside(caller_.has_ansi ? draw_board(game, marks_) : draw_plain_board(game, marks_),
                      caller_.templates.render("door/game.txt", notes));
    }

    std::string help() const override { return caller_.has_ansi ? "game" : "plain_game"; }

    bool press(Key key) override {
        if (!caller_.typed.empty()) {
            return false;
        }
        const hive::Ply shown = replayed_.value_or(game_.length());
        const bool is_playable = caller_.has_ansi && !game_.end && !replayed_;
        if (key.byte == '<' || key.byte == ',' || (key.kind == Kind::Left && !is_playable)) {
            replay(shown - 1);
        } else if (key.byte == '>' || key.byte == '.' ||
                   (key.kind == Kind::Right && !is_playable)) {
            replay(shown + 1);
        } else if (key.kind == Kind::Home || key.kind == Kind::End) {
            replay(key.kind == Kind::Home ? 0 : game_.length());
        } else if (key.kind >= Kind::Up && key.kind <= Kind::Left && is_playable) {
            move_cursor(key.kind);
        } else if ((key.kind == Kind::Enter || key.byte == ' ') && marks_.cursor) {
            choose(*marks_.cursor);
        } else {
            return false;
        }
        return true;
    }

    Next enter(const std::string& line) override {
        if (equal_ignoring_case(line, "F")) {
            marks_.is_flipped = !marks_.is_flipped;
        } else if (chess::looks_like_move(line)) {
            play(line);
        } else {
            return {.is_understood = line.empty()};
        }
        return {};
    }

private:
    bool is_whites_turn() const {
        return game_.mover_of(game_.length() + 1) == chess::Color::White;
    }

    void replay(hive::Ply ply) {
        replayed_ = ply < game_.length() ? std::optional{std::max(ply, 0)} : std::nullopt;
        marks_.cursor = marks_.selected = std::nullopt;
    }

    // It first appears before the king.
    void move_cursor(Kind way) {
        const int sign = marks_.is_flipped ? -1 : 1;
        const auto step = [&](int at, Kind forward, Kind back) {
            return std::clamp(at + (way == forward ? sign : way == back ? -sign : 0), 0, 7);
        };
        marks_.cursor = marks_.cursor
                            ? chess::Square{step(marks_.cursor->file(), Kind::Right, Kind::Left),
                                            step(marks_.cursor->rank(), Kind::Up, Kind::Down)}
                            : chess::Square{4, is_whites_turn() ? 1 : 6};
    }

    // Moves are scarce, so the chosen one goes to the prompt, to be confirmed.
    void choose(chess::Square square) {
        const auto position = game_.replay().position();
        for (const auto move : position.legal_moves(marks_.selected ? bit(*marks_.selected) : 0)) {
            if (move.to() == square &&
                move.promotion().value_or(chess::PieceType::Queen) == chess::PieceType::Queen) {
                caller_.typed = to_san(position, move);
                caller_.message = caller_.templates.phrase(
                    move.promotion() ? "door.confirm_promotion" : "door.confirm");
                return;
            }
        }
        const bool can_move = !position.legal_moves(bit(square)).empty();
        marks_.selected =
            can_move && square != marks_.selected ? std::optional{square} : std::nullopt;
    }

    void play(const std::string& typed) {
        const commands::Move move{{game_.id, typed, replayed_.value_or(game_.length()) + 1}};
        node::Update update{caller_.node};
        caller_.message = voice_of(update, caller_.templates, render::Medium::Terminal)
                              .word(commands::carry_out(update, {caller_.player}, move));
        update.commit();
        replay(game_.length());
        caller_.send_and_publish();
    }

    Caller& caller_;
    node::Game game_;
    std::optional<hive::Ply> replayed_;
    Marks marks_;
};

}  // namespace

std::unique_ptr<Screen> game_screen(Caller& caller, node::Game game) {
    return std::make_unique<GameScreen>(caller, std::move(game));
}

}  // namespace chesshive::door
