#include "cli/overrides.hpp"

#include <algorithm>

namespace chesshive::cli {

std::vector<std::string> unread_overrides(const Templates& templates) {
    const auto built_in = Templates{}.files_in("");
    auto own = templates.files_in("");
    std::erase_if(own, [&](const std::string& name) {
        const bool is_hidden = name.starts_with('.') || name.find("/.") != std::string::npos;
        return is_hidden || !exists(templates.overrides() / name);
    });
    std::string texts;
    for (const auto& name : own) {
        texts += templates.file(name);
    }
    const auto is_built_in = [&](const std::string& name) {
        return std::ranges::binary_search(built_in, name);
    };
    const auto is_mentioned = [&](const std::string& name) {
        return texts.find(name) != std::string::npos;
    };
    std::erase_if(own, [&](const std::string& name) {
        if (constexpr std::string_view assets = "site/assets/"; name.starts_with(assets)) {
            // A script needs a page that loads it, and gives way to the bundle of its name.
            const std::string rest = name.substr(assets.size());
            return !name.ends_with(".js") ||
                   (is_mentioned("assets/" + rest) && !is_built_in("site/scripts/" + rest));
        }
        const bool is_added = name.starts_with("bulletins/") || name.starts_with("site/scripts/") ||
                              name.starts_with("site/script-phrases/") ||
                              (name.starts_with("live/") && name.ends_with(".css"));
        // Phrases are overridden in phrases.txt alone.
        return is_added || is_mentioned(name) ||
               (is_built_in(name) && !name.starts_with("phrases/"));
    });
    return own;
}

}  // namespace chesshive::cli
