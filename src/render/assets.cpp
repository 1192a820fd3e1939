#include "render/assets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/built_in.hpp"

namespace chesshive::render {
namespace {

bool has_a_version(const std::string& asset) {
    const std::string name = (asset.ends_with(".js") ? "site/scripts/" : "site/assets/") + asset;
    return (asset.ends_with(".js") || asset.ends_with(".css")) &&
           std::ranges::count(built_in_files(), name, &BuiltIn::name) > 0;
}

}  // namespace

std::string with_version(const Templates& templates, const std::string& asset) {
    if (!has_a_version(asset)) {
        return asset;
    }
    const auto version = static_cast<std::uint32_t>(std::hash<std::string>{}(templates.edition()));
    return std::string{asset}.insert(asset.rfind('.'), fmt::format(".{:08x}", version));
}

std::string without_version(const std::string& asset) {
    return Path{asset}.replace_extension().replace_extension(Path{asset}.extension());
}

std::string with_versions(const Templates& templates, std::string_view source) {
    constexpr std::string_view folder = "assets/";
    std::string text;
    for (auto at = source.find(folder); at != std::string_view::npos; at = source.find(folder)) {
        text += source.substr(0, at + folder.size());
        source.remove_prefix(at + folder.size());
        const std::string asset{source.substr(0, source.find_first_of("\"'?#> \n"))};
        text += with_version(templates, asset);
        source.remove_prefix(asset.size());
    }
    return text.append(source);
}

}  // namespace chesshive::render
