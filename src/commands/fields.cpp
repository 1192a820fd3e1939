#include "commands/fields.hpp"

#include "commands/sentence.hpp"

namespace chesshive::commands {

std::string Fields::optional_text(const std::string& name) const {
    return values.contains(name) ? required(name) : "";
}

std::string Fields::required(const std::string& name) const {
    const auto found = values.find(name);
    if (found == values.end()) {
        throw BadField{name, ""};
    }
    return tidy(found->second);
}

std::string Fields::text(const std::string& name) const {
    std::string value = required(name);
    if (value.empty()) {
        throw BadField{name, "more than white space"};
    }
    return value;
}

bool Fields::flag(const std::string& name) const {
    const std::string value = optional_text(name);
    if (!value.empty() && value != "true" && value != "false") {
        throw BadField{name, "true or false"};
    }
    return value == "true";
}

std::optional<GameId> Fields::game() const {
    const std::string value = required("game_id");
    std::string_view rest = value;
    const auto id = take_game(rest);
    if (!rest.empty()) {
        throw BadField{"game_id", "a game's number, such as 3 or V1"};
    }
    return id;
}

}  // namespace chesshive::commands
