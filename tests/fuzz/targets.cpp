#include "fuzz/targets.hpp"

#include <stdexcept>

#include "tosser/charset.hpp"

namespace chesshive::fuzz {

const Targets& targets() {
    static const Targets all = [] {
        Targets found;
        for (const auto& some : {mail_targets(), chess_targets(), entry_targets(),
                                 command_targets(), sysop_targets(), node_targets()}) {
            found.insert(found.end(), some.begin(), some.end());
        }
        return found;
    }();
    return all;
}

void promise(bool holds, const char* what) {
    if (!holds) {
        throw std::logic_error{what};
    }
}

std::string as_utf8(std::string_view bytes) {
    return ftn::Charset::utf8().decode(bytes);
}

}  // namespace chesshive::fuzz
