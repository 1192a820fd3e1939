#include "render/templates.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "render/built_in.hpp"
#include "render/mustache.hpp"

namespace chesshive::render {

namespace fs = std::filesystem;

namespace {

constexpr const char* phrases_file = "phrases.txt";

std::string_view built_in(const std::string& name) {
    for (const auto& each : built_in_files()) {
        if (each.name == name) {
            return each.text;
        }
    }
    throw Failure{ExitCode::Config, "there is no template " + name};
}

// A line that holds only a section's tag should leave nothing behind. That is seen to
// only for a section that is filled, so an empty one is put on each such closing line.
std::string source_of(const Templates& templates, const std::string& name) {
    const std::string text = templates.file(name);
    std::vector<std::string> lines;
    for (auto line : split(without_byte_order_mark(text), '\n')) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        lines.emplace_back(line).append(trim(line).starts_with("{{/") ? "{{^_}}{{/_}}" : "");
    }
    return join(lines, "\n");
}

std::string with_partials(const Templates& templates, const std::string& name, int depth = 0) {
    constexpr int deepest = 10;
    if (depth > deepest) {
        throw Failure{ExitCode::Config, fmt::format("the template {} includes itself", name)};
    }
    std::string text = source_of(templates, name);
    for (auto start = text.find("{{>"); start < text.size(); start = text.find("{{>", start)) {
        const auto end = text.find("}}", start);
        if (end == std::string::npos) {
            break;
        }
        const std::string partial{trim(std::string_view{text}.substr(start + 3, end - start - 3))};
        text.replace(start, end + 2 - start, with_partials(templates, partial, depth + 1));
    }
    // The line that holds a partial's tag supplies its last line end.
    text.resize(text.size() - (depth > 0 && text.ends_with('\n') ? 1 : 0));
    return text;
}

// key = text, which may go on in indented lines.
void read_phrases(std::string_view text, std::map<std::string, std::string>& phrases) {
    std::string* last = nullptr;
    for (const auto line : split(without_byte_order_mark(text), '\n')) {
        if (trim(line).empty() || line.starts_with('#')) {
            last = nullptr;
        } else if (is_space(line.front()) && last != nullptr) {
            last->append(" ").append(trim(line));
        } else {
            const auto [key, phrase] = cut(line, '=');
            last = &(phrases[std::string{trim(key)}] = trim(phrase));
        }
    }
}

}  // namespace

struct Templates::Cache {
    template <class Source>
    std::string fill(const std::string& name, const View& view, Source source) {
        auto found = compiled.find(name);
        if (found == compiled.end()) {
            const bool is_markup =
                name.ends_with(".html") || name.ends_with(".svg") || name.ends_with(".xml");
            auto parsed = Mustache::parse(
                source(), is_markup ? Mustache::Escape::Markup : Mustache::Escape::Nothing);
            if (!parsed) {
                throw Failure{ExitCode::Config, fmt::format("the template {} is broken: {}", name,
                                                            parsed.error().message)};
            }
            found = compiled.emplace(name, *std::move(parsed)).first;
        }
        return found->second.fill(view);
    }

    std::map<std::string, Mustache> compiled;
    std::map<std::string, std::string> phrases;
};

Templates::Templates(Path overrides)
    : overrides_(std::move(overrides)), cache_(std::make_unique<Cache>()) {}

Templates::~Templates() = default;

std::string Templates::file(const std::string& name) const {
    if (!overrides_.empty() && fs::exists(overrides_ / name)) {
        return read_file(overrides_ / name);
    }
    return std::string{built_in(name)};
}

std::string Templates::render(const std::string& name, const View& view) {
    return cache_->fill(name, view, [&] { return with_partials(*this, name); });
}

std::string Templates::phrase(const std::string& key, const View& view) {
    if (cache_->phrases.empty()) {
        for (const auto& each : built_in_files()) {
            if (each.name == phrases_file || each.name.starts_with("phrases/")) {
                read_phrases(each.text, cache_->phrases);
            }
        }
        read_phrases(file(phrases_file), cache_->phrases);
    }
    return cache_->fill(key, view, [&] { return cache_->phrases.at(key); });
}

std::vector<std::string> Templates::files_in(const std::string& folder) const {
    std::set<std::string> names;
    for (const auto& each : built_in_files()) {
        if (each.name.starts_with(folder)) {
            names.emplace(each.name);
        }
    }
    if (!overrides_.empty() && fs::exists(overrides_ / folder)) {
        for (const auto& entry : fs::recursive_directory_iterator{overrides_ / folder}) {
            if (entry.is_regular_file()) {
                names.insert(entry.path().lexically_relative(overrides_));
            }
        }
    }
    return {names.begin(), names.end()};
}

std::string Templates::edition() const {
    std::string edition{built_in_edition};
    if (!overrides_.empty() && fs::exists(overrides_)) {
        for (const auto& name : files_in("")) {
            if (const Path path = overrides_ / name; fs::exists(path)) {
                edition += fmt::format(" {} {}", name,
                                       fs::last_write_time(path).time_since_epoch().count());
            }
        }
    }
    return edition;
}

}  // namespace chesshive::render
