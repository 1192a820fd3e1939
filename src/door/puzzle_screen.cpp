// The daily puzzle, solved on its board.
#include <nlohmann/json.hpp>

#include "door/picker.hpp"
#include "door/screens.hpp"
#include "engine/notation.hpp"

namespace chesshive::door {
namespace {

class PuzzleScreen : public Screen {
public:
    PuzzleScreen(Caller& caller, render::Json puzzle)
        : caller_(caller), puzzle_(std::move(puzzle)) {
        start_again();
        picker_.marks.is_flipped = game_.position().side_to_move() == chess::Color::Black;
    }

    Frame draw(const node::State& /*state*/) override {
        auto view =
            render::view_of(puzzle_, caller_.colours())
                .set("board", text_board_view(caller_.templates, game_, hive::ending_of(game_)));
        return {caller_.templates.render("door/puzzle.txt", view),
                caller_.templates.phrase("door.hint.board"),
                {{'Z', "again", [this] { start_again(); }}, caller_.way_back('X')},
                picker_.draw(game_)};
    }

    bool press(Key key) override { return picker_.press(key, game_.position()); }

    // The whole line is given each time, so that what the node remembers of earlier tries is moot.
    Verdict enter(const std::string& line) override {
        if (!chess::looks_like_move(line)) {
            return Verdict::Unknown;
        }
        const auto move = read_move(game_.position(), line);
        const std::string moves = own_moves_ + (move ? to_san(game_.position(), *move) : line);
        const auto answer = caller_.give(
            "solve", {{{"day", puzzle_.at("day").get<std::string>()}, {"moves", moves}}});
        picker_.reset();
        if (move && !answer.was_refused()) {
            own_moves_ = moves + ' ';
            game_.play(*move);
            play_the_defence(answer.riddle);
        }
        return Verdict::Taken;
    }

private:
    void start_again() {
        game_ = chess::Game{*chess::Position::from_fen(puzzle_.at("fen").get<std::string>())};
        own_moves_.clear();
        picker_.reset();
    }

    void play_the_defence(const std::optional<store::Riddle>& next) {
        const auto position = game_.position();
        for (const auto move : position.legal_moves()) {
            if (next && position.after(move).fen() == next->fen) {
                game_.play(move);
            }
        }
    }

    Caller& caller_;
    render::Json puzzle_;
    chess::Game game_;
    std::string own_moves_;
    Picker picker_{caller_};
};

}  // namespace

ScreenPtr puzzle_screen(Caller& caller) {
    const node::State state{caller.node};
    const auto& verb = *verb_of(caller.verbs, "PUZZLE");
    auto puzzle = verb.from({}).report({state, caller.templates, caller.player});
    if (!puzzle) {
        return text_screen(
            caller,
            voice_of(state, caller.templates, render::Medium::Terminal).word(puzzle.error()));
    }
    return std::make_shared<PuzzleScreen>(caller, *std::move(puzzle));
}

}  // namespace chesshive::door
