#include "modes/action.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace chesshive::modes {

std::optional<chess::Color> parse_side(std::string_view word) {
    const std::string lower = ascii_lower(word);
    const bool has_filler = lower.starts_with("for ") || lower.starts_with("as ");
    const std::string_view side = has_filler ? cut(lower, ' ').second : lower;
    return hive::parse_color(side == "w" ? "white" : side == "b" ? "black" : side);
}

std::string side_name(render::Templates& templates, chess::Color side) {
    return templates.phrase("side." + std::string{name(side)});
}

Result<render::Json> report_notes(const Question& question,
                                  std::initializer_list<const char*> fields) {
    const auto& [state, templates, arguments, asker] = question;
    std::string_view rest = arguments;
    const auto game = robot::take_game(rest);
    if (!game) {
        return Error{templates.phrase("robot.which_game")};
    }
    const auto line = find_game(state, *game);
    if (!line) {
        return Error{explain(templates, line.error(), state, {*game})};
    }
    auto notes = render::notes_json({state, templates, *game, *line, asker});
    render::Json report{{"game_id", render::id_json(*game)}};
    for (const char* const field : fields) {
        report[field] = std::move(notes[field]);
    }
    return report;
}

}  // namespace chesshive::modes
