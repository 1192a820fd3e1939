// Tells the lines that somebody wrote from those that they only quote.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chesshive::robot {

// Room for the longest reply, quoted at the narrowest width. One more is given, if there is one.
constexpr std::size_t most_lines = 1'000;

struct Line {
    enum class Source {
        Writer,
        Signature,  // the writer's, below their dashes
        Tagline,
        Quote,
        Tail,  // of a quoted line, which an editor has broken off and left unmarked
    };

    // How likely it is that an editor began the line, and not the writer.
    enum class Break { Chosen, Possible, Likely };

    // Whether its last sentence may go on in the next line.
    bool is_unfinished() const;

    Source source = Source::Writer;
    std::string text;       // tidy, and without colour codes or quote marks
    std::size_t width = 0;  // as it was written
    Break start = Break::Chosen;
};

// Without ANSI sequences, or the colour codes of BBS software.
std::string without_colour(std::string_view text);

// What is left of a text however it is wrapped, coloured or converted: its visible ASCII.
std::string squeeze(std::string_view text);

// `our_words` is the squeezed mail that the text may quote.
std::vector<Line> read_lines(std::string_view text, std::string_view our_words);

}  // namespace chesshive::robot
