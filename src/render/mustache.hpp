// A Mustache template, as a flat list of steps. A site fills some a million times, and a run reads
// dozens, both of which took a library most of their time.
#pragma once

#include "base/result.hpp"
#include "render/view.hpp"

namespace chesshive::render {

class Mustache {
public:
    // What is filled as a bulletin must then go through `bulletin_bytes`.
    enum class Escape { Nothing, Markup, Bulletin };

    // Partials must have been put in their places.
    static Result<Mustache> parse(std::string_view source, Escape escape);

    // A line that holds only white space, and on which a section begins or ends, is left out.
    std::string fill(const View& view) const;

private:
    enum class Action {
        Text,
        LineEnd,
        Value,
        EscapedValue,
        BulletinValue,
        Section,
        InvertedSection
    };

    struct Step {
        Action action = Action::Text;
        std::string text;        // or the name of a value
        std::vector<Name> path;  // that name's parts between dots, or none for a dot alone
        std::size_t body = 0;    // how many of the next steps are a section's
    };

    class Parser;
    class Filler;

    std::vector<Step> steps_;
};

}  // namespace chesshive::render
