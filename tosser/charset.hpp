// The character sets that mail is written in (FTS-5003).
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chesshive::ftn {

class Charset {
public:
    static Charset cp437() { return Charset{"CP437"}; }
    static Charset utf8() { return Charset{"UTF-8"}; }

    // Reads the value of a CHRS line, or a name from the config. Nothing for a name that is
    // unknown, or that does not settle what the upper bytes mean (ASCII, IBMPC).
    static std::optional<Charset> parse(std::string_view text);

    const std::string& name() const { return name_; }

    // The value for a CHRS line: "CP866 2".
    std::string label() const;

    // To UTF-8. A byte that is not UTF-8 becomes a question mark, and one that another set lacks is
    // left out.
    std::string decode(std::string_view bytes) const;

    // From UTF-8. Nothing if the set lacks one of the characters.
    std::optional<std::string> encode(std::string_view text) const;

    bool operator==(const Charset&) const = default;

private:
    explicit Charset(std::string name) : name_(std::move(name)) {}

    std::string name_;
};

// From UTF-8, with a question mark for each character that the set lacks.
std::string to_cp437(std::string_view text);

}  // namespace chesshive::ftn
