// A command of a mode. The robot obeys it, whichever way it came in.
#pragma once

#include "robot/robot.hpp"

namespace chesshive::modes {

struct Question {
    const node::State& state;
    render::Templates& templates;
    std::string arguments;
    std::optional<hive::Player> asker;
};

struct Action {
    std::string line(const std::string& arguments) const {
        return std::string{verb.name} + ' ' + arguments;
    }

    robot::Verb verb;
    std::string_view name;      // at the command line, and in the API
    std::string_view operands;  // as the usage shows them
    std::string_view summary;
    // The API's names for the verb's arguments, in their order. One that ends in ? is optional.
    std::vector<std::string_view> parameters;
    // For a verb that only tells: its answer as data, or why there is none.
    Result<render::Json> (*report)(const Question& question) = nullptr;
};

using Actions = std::vector<Action>;

Actions all_actions();

// The robot's own, and the modes'.
robot::Verbs all_verbs();

// "White", "w"
std::optional<chess::Color> parse_side(std::string_view word);
std::string side_name(render::Templates& templates, chess::Color side);

// These fields of the notes on the game that is asked about.
Result<render::Json> report_notes(const Question& question,
                                  std::initializer_list<const char*> fields);

}  // namespace chesshive::modes
