// A bulletin's bytes. The BBS codes that its template spells are the sysop's, and are kept. Those
// that a value holds or helps to make are not.
#pragma once

#include <string>
#include <string_view>

namespace chesshive::render {

// A template's own text, with a marker in place of each character that can begin a code.
std::string mark_own_codes(std::string_view literal);

// A value, after a marker that shows where it begins.
std::string mark_value(std::string_view value);

// A filled template as a BBS shows it: wrapped, in CP437, with CR LF.
std::string bulletin_bytes(std::string_view filled);

}  // namespace chesshive::render
