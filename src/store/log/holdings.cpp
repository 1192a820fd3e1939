#include "store/log/holdings.hpp"

namespace chesshive::store {

Holdings::Holding& Holdings::of(Address node, const std::string& kind) {
    const auto [found, is_new] = held_.try_emplace({node, kind});
    if (is_new) {
        database_.query("SELECT amount FROM holdings WHERE node = ? AND kind = ?", node, kind)
            .next(found->second.amount);
    }
    return found->second;
}

void Holdings::write() {
    for (const auto& [key, holding] : held_) {
        if (holding.amount > 0) {
            database_.run("REPLACE INTO holdings VALUES (?, ?, ?)", key.first, key.second,
                          holding.amount);
        }
    }
}

}  // namespace chesshive::store
