// A command as a program gives it: each value under its own name, so that none runs into another.
#pragma once

#include <map>

#include "hive/types.hpp"

namespace chesshive::commands {

// Thrown by a field that cannot be read.
struct BadField {
    std::string name;
    std::string_view expected;  // "white or black"; empty if the field is missing
};

struct Fields {
    // Each value is tidied. Only the first of these takes a field that is missing.
    std::string optional_text(const std::string& name) const;
    std::string required(const std::string& name) const;
    // It may not be blank.
    std::string text(const std::string& name) const;
    // Off if it is missing.
    bool flag(const std::string& name) const;
    // `game_id`. Nothing if it is blank.
    std::optional<GameId> game() const;

    template <class Parse>
    auto parsed(const std::string& name, Parse parse, std::string_view expected) const {
        auto value = parse(required(name));
        if (!value) {
            throw BadField{name, expected};
        }
        return *std::move(value);
    }

    // Nothing if it is missing or blank.
    template <class Parse>
    auto if_given(const std::string& name, Parse parse, std::string_view expected) const {
        return optional_text(name).empty() ? std::nullopt
                                           : std::optional{parsed(name, parse, expected)};
    }

    std::map<std::string, std::string> values;
    std::optional<Ply> ply{};
};

}  // namespace chesshive::commands
