#include "web/files.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/assets.hpp"

namespace chesshive::web {
namespace {

std::string type_of(const Path& file) {
    static const std::map<Path, std::string> types{
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".xml", "application/atom+xml"},
        {".pgn", "text/plain; charset=utf-8"},
    };
    const auto found = types.find(file.extension());
    return found == types.end() ? "application/octet-stream" : found->second;
}

std::string live_styles(Templates& templates) {
    std::string text;
    for (const auto& name : templates.files_in("live/")) {
        text += name.ends_with(".css") ? templates.file(name) : "";
    }
    return text;
}

std::optional<Path> file_within(const Path& folder, const std::string& path) {
    if (!path.starts_with('/') || path.find("/.") != std::string::npos ||
        path.find('\0') != std::string::npos) {
        return std::nullopt;
    }
    std::error_code absent;
    const Path root = std::filesystem::canonical(folder, absent);
    const Path file = std::filesystem::canonical(
        root.string() + path + (path.ends_with('/') ? "index.html" : ""), absent);
    const bool is_within = !root.empty() && std::ranges::mismatch(root, file).in1 == root.end();
    return is_within && is_regular_file(file, absent) ? std::optional{file} : std::nullopt;
}

constexpr std::string_view assets = "/assets/";

// Its plain name, or empty.
std::string asset_at(const std::string& path) {
    return path.starts_with(assets) ? render::without_version(path.substr(assets.size())) : "";
}

// A page that was loaded before an upgrade asks for a version that has gone, and gets today's.
std::optional<Path> file_at(const Path& folder, const std::string& path,
                            const Templates& templates) {
    const auto file = file_within(folder, path);
    return file || asset_at(path).empty()
               ? file
               : file_within(folder,
                             std::string{assets} + render::with_version(templates, asset_at(path)));
}

std::string missing_page(std::string_view path, Templates& templates) {
    std::string root;
    for (auto depth = std::ranges::count(path, '/'); depth > 1; --depth) {
        root += "../";
    }
    return templates.render("site/missing.html", {{"root", root}});
}

// RFC 9110, 13.1.2: a list, compared weakly. A proxy that compresses a page weakens its tag.
bool is_among_tags(std::string_view tag, std::string_view known) {
    return std::ranges::any_of(split(known, ','), [&](std::string_view item) {
        item = trim(item);
        return item == "*" || item.substr(item.starts_with("W/") ? 2 : 0) == tag;
    });
}

}  // namespace

Response serve_file(const Request& request, const Path& folder, Templates& templates) {
    Response response{.type = type_of(request.path)};
    const std::string asset = asset_at(request.path);
    if (asset == "live.js" || asset == "api.js") {
        response.body = templates.file("live/scripts/" + asset);
    } else if (asset == "live.css") {
        response.body = live_styles(templates);
    } else if (const auto file = file_at(folder, request.path, templates)) {
        response = {200, type_of(*file), read_file(*file)};
    } else if (request.header("accept").find("text/html") != std::string::npos) {
        return {404, type_of("missing.html"), missing_page(request.path, templates)};
    } else {
        throw Rejection{404, "there is no such page"};
    }
    const auto tag = '"' + std::to_string(std::hash<std::string>{}(response.body)) + '"';
    response.headers.emplace_back("ETag", tag);
    if (is_among_tags(tag, request.header("if-none-match"))) {
        response.status = 304;
        response.body.clear();
    }
    return response;
}

}  // namespace chesshive::web
