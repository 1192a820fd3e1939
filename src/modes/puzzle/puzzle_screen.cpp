// The daily puzzles and those before them, solved on their boards.

#include "door/picker.hpp"
#include "door/screens.hpp"
#include "engine/notation.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

using door::Caller;
using door::Choice;

// With no day, the latest.
commands::Report puzzle_of(Caller& caller, const ReadTransaction& state, const std::string& kind,
                           const std::string& day) {
    return caller.report(state, "puzzle", {{{"kind", kind}, {"day", day}}});
}

class PuzzleScreen : public door::Screen {
public:
    PuzzleScreen(Caller& caller, Json puzzle) : caller_(caller) { turn_to(std::move(puzzle)); }

    door::Frame draw(const ReadTransaction& /*state*/) override {
        auto view = render::merged(
            caller_.colours(), puzzle_,
            {{"shows_answer", shows_answer_},
             {"board", text_board_view(caller_.templates, game_, hive::ending_of(game_))}});
        return {caller_.templates.render("door/puzzle.txt", view),
                caller_.templates.phrase("door.hint.board"), choices(), picker_.draw(game_)};
    }

    bool press(door::Key key) override { return picker_.press(key, game_.position()); }

    // The whole line is given each time, so that what the node remembers of earlier tries is moot.
    Verdict enter(const std::string& line) override {
        if (!chess::looks_like_move(line)) {
            return Verdict::Unknown;
        }
        const auto move = read_move(game_.position(), line);
        const std::string moves = own_moves_ + (move ? to_san(game_.position(), *move) : line);
        const auto answer = caller_.give(
            "solve", {{{"kind", field("kind")}, {"day", field("day")}, {"moves", moves}}});
        picker_.reset();
        if (move && !answer.was_refused()) {
            own_moves_ = moves + ' ';
            game_.play(*move);
            play_the_defence(answer.prompt);
            if (const auto now = puzzle_of(caller_, caller_.read(), field("kind"), field("day"))) {
                puzzle_ = *now;
            }
        }
        return Verdict::Taken;
    }

private:
    std::string field(const char* name) const { return puzzle_.at(name).get<std::string>(); }

    std::vector<Choice> choices() {
        const std::string other = field("kind") == "mate" ? "piece" : "mate";
        std::vector<Choice> all{{'Z', "again", [this] { start_again(); }},
                                {'\t', other, [this, other] { seek(other, field("day")); }}};
        if (const auto& previous = puzzle_.at("previous"); !previous.is_null()) {
            all.push_back({'<', "earlier", [this, day = previous.at("day").get<std::string>()] {
                               later_days_.push_back(field("day"));
                               seek(field("kind"), day);
                           }});
        }
        if (!later_days_.empty()) {
            all.push_back({'>', "later", [this] {
                               seek(field("kind"), later_days_.back());
                               later_days_.pop_back();
                           }});
        }
        if (!puzzle_.at("answer").is_null()) {
            all.push_back({'Y', "answer", [this] { shows_answer_ = true; }});
        }
        all.push_back(caller_.way_back('X'));
        return all;
    }

    void seek(const std::string& kind, const std::string& day) {
        const auto state = caller_.read();
        if (auto puzzle = puzzle_of(caller_, state, kind, day)) {
            turn_to(*std::move(puzzle));
        } else {
            caller_.message = formatter_for(state, caller_.templates).word(puzzle.error());
        }
    }

    void turn_to(Json puzzle) {
        puzzle_ = std::move(puzzle);
        shows_answer_ = false;
        start_again();
        picker_.marks.is_flipped = game_.position().side_to_move() == Color::Black;
    }

    void start_again() {
        game_ = chess::Game{*chess::Position::from_fen(field("fen"))};
        own_moves_.clear();
        picker_.reset();
    }

    void play_the_defence(const std::optional<store::PuzzlePrompt>& next) {
        const auto position = game_.position();
        for (const auto move : position.legal_moves()) {
            if (next && position.after(move).fen() == next->fen) {
                game_.play(move);
            }
        }
    }

    Caller& caller_;
    Json puzzle_;
    std::vector<std::string> later_days_;
    bool shows_answer_ = false;
    chess::Game game_;
    std::string own_moves_;
    door::Picker picker_{caller_};
};

door::ScreenPtr puzzle_screen(Caller& caller) {
    const auto state = caller.read();
    auto puzzle = puzzle_of(caller, state, "mate", "");
    if (!puzzle) {
        return text_screen(caller, formatter_for(state, caller.templates).word(puzzle.error()));
    }
    return std::make_shared<PuzzleScreen>(caller, *std::move(puzzle));
}

}  // namespace

void Puzzles::add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const {
    keys.push_back(caller.opening('P', "puzzle", puzzle_screen));
}

}  // namespace chesshive::modes
