// The codes that a BBS obeys in the text that it shows, such as @CLS@, @X1F and |17. Text goes
// through here last, since joining, wrapping and converting it can each make a code.
//
// The codes that begin with Ctrl-A, Ctrl-C or ESC need nothing here: a user's text loses its
// control characters when it is read, by `tidy`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chesshive {

// The offset of the first byte of each, in order. The text is UTF-8, or in a set that holds ASCII.
std::vector<std::size_t> find_bbs_codes(std::string_view text);

// Changes the first byte of each code, except at the offsets to keep, which are in order.
// "Al @CLS@ Bo" becomes "Al ?CLS@ Bo", and "Cy|17" becomes "Cy!17".
std::string without_bbs_codes(std::string_view text, const std::vector<std::size_t>& keep = {});

}  // namespace chesshive
