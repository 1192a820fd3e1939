// Every text that a player reads comes from a Mustache template, which a sysop may override.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/time.hpp"

namespace chesshive::render {

using Json = nlohmann::ordered_json;

// `time`, as JSON has it, and `when`, for people.
Json time_fields(Time time);

// Nothing is read or parsed until it is needed. A broken override is a Failure that names it.
class Templates {
public:
    // A file in the folder overrides the built-in one of its name; phrases.txt does so key by key.
    explicit Templates(Path overrides = {});
    ~Templates();

    const Path& overrides() const { return overrides_; }

    // Values are escaped in a file that ends in .html, .svg or .xml. Null, an empty text and an
    // empty list count as false. A field named `timestamp`, or whose name ends in `_at`, is a
    // section with the `time_fields`. An `address`, a `node` or any name that ends in `_node` is
    // null for a BBS that has no address.
    std::string render(const std::string& name, const Json& values);

    // One line of phrases.txt, or of a mode's file in phrases/, as plain text.
    std::string phrase(const std::string& key, const Json& values);
    std::string phrase(const std::string& key);

    std::string file(const std::string& name) const;
    std::vector<std::string> files_in(const std::string& folder) const;

    // Changes whenever a template does.
    std::string edition() const;

private:
    struct Cache;

    bool is_overridden(const std::string& name) const;

    Path overrides_;
    std::unique_ptr<Cache> cache_;
};

}  // namespace chesshive::render

namespace chesshive {
using render::Json;
using render::Templates;
}  // namespace chesshive
