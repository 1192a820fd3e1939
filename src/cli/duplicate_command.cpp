// Duplicate Chess at the command line. It needs no home.
#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "engine/duplicate/writing.hpp"
#include "render/duplicate_views.hpp"
#include "render/json.hpp"
#include "render/phrases.hpp"

namespace chesshive::cli {
namespace {

Result<duplicate::Game, duplicate::Refusal> duplicate_game(const Call& call) {
    const auto saved =
        call.has("file") ? read_file_up_to(call.required("file"), duplicate::longest_list) : "";
    if (!saved) {
        return duplicate::Refusal{duplicate::Refusal::Kind::TooLong};
    }
    return duplicate::read_game(*saved + (saved->empty() ? "" : "\n") + join(call.operands, " "));
}

void play_duplicate(const Call& call) {
    const auto board = duplicate::parse_board(call.value("pgn").value_or("nw"));
    if (!board) {
        refuse_usage("--pgn takes a board: nw, ne, sw or se");
    }
    Templates templates;
    const auto game = duplicate_game(call);
    if (!game) {
        const std::string why = render::explain(templates, game.error());
        if (call.has("json")) {
            auto object = Json::parse(write_json(game.error()));
            object["message"] = why;
            print(render::json_text(object));
        }
        refuse(why);
    }
    if (call.has("json")) {
        print(render::json_text(Json::parse(write_json(*game))));
    } else if (call.has("pgn") || call.has("list")) {
        print(call.has("pgn") ? write_pgn(*game, *board) : write_list(*game));
    } else {
        const auto view = render::duplicate_view(templates, *game);
        print(wrap(templates.render("text/duplicate.txt", view), render::columns));
    }
}

}  // namespace

Subcommands duplicate_commands() {
    return {{"duplicate",
             "[MOVE...]",
             "Play Duplicate Chess on four scratch boards",
             {{"file", "FILE", "begin with the moves of a saved game"},
              {"list", nullptr, "print the game as a list to save"},
              {"pgn", "BOARD", "print nw, ne, sw or se as PGN"},
              json_option},
             play_duplicate}};
}

}  // namespace chesshive::cli
