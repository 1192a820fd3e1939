#include "modes/common/catching_up.hpp"

#include "modes/common/words.hpp"
#include "node/sync/spans.hpp"

namespace chesshive::modes {

bool is_catching_up(node::WriteTransaction& update, const std::string& mode,
                    std::span<const hive::Report> reports) {
    constexpr std::string_view memo = "arbiter.behind";
    constexpr std::chrono::days patience{2};
    auto& memos = update.store.memos;
    if (std::ranges::none_of(
            reports, [&](const hive::Report& report) { return is_behind(update, report, mode); })) {
        memos.remove(memo, mode);
        return false;
    }
    const std::string text = memos.get(memo, mode).value_or("");
    Words times{text};
    const Time noted = times.time();
    const Time last = times.time();
    // After a gap, such as a backup leaves, the wait begins again.
    const bool goes_on = std::chrono::abs(update.now - last) <= std::chrono::days{1};
    const Time since = times && goes_on ? noted : update.now;
    memos.set(memo, mode, word_for(since) + ' ' + word_for(update.now));
    return std::chrono::abs(update.now - since) < patience;
}

}  // namespace chesshive::modes
