#include "render/templates.hpp"

#include <set>
#include <unordered_map>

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
std::string source_of(std::string_view file) {
    std::string source;
    for (auto line : split(without_byte_order_mark(file), '\n')) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        source.append(line).append(trim(line).starts_with("{{/") ? "{{^_}}{{/_}}\n" : "\n");
    }
    source.pop_back();
    return source;
}

using Phrases = std::unordered_map<std::string_view, std::string_view>;

// key = text, which may go on in indented lines. Those are joined only when it is used.
void find_phrases(std::string_view text, Phrases& phrases) {
    std::string_view* last = nullptr;
    for (const auto line : split(without_byte_order_mark(text), '\n')) {
        if (trim(line).empty() || line.starts_with('#')) {
            last = nullptr;
        } else if (is_space(line.front()) && last != nullptr) {
            *last = {last->begin(), line.end()};
        } else {
            const auto [key, phrase] = cut(line, '=');
            last = &(phrases[trim(key)] = line.substr(line.size() - phrase.size()));
        }
    }
}

std::string on_one_line(std::string_view phrase) {
    std::vector<std::string> lines;
    for (const auto line : split(phrase, '\n')) {
        lines.emplace_back(trim(line));
    }
    return join(lines, " ");
}

Mustache::Escape escape_for(std::string_view name) {
    if (name.ends_with(".html") || name.ends_with(".svg") || name.ends_with(".xml")) {
        return Mustache::Escape::Markup;
    }
    return name.starts_with("bulletins/") ? Mustache::Escape::Bulletin : Mustache::Escape::Nothing;
}

}  // namespace

struct Templates::Cache {
    template <class Source>
    std::string fill(const std::string& name, const View& view, Source source) {
        auto found = compiled.find(name);
        if (found == compiled.end()) {
            auto parsed = Mustache::parse(source(), escape_for(name));
            if (!parsed) {
                throw Failure{ExitCode::Config, fmt::format("the template {} is broken: {}", name,
                                                            parsed.error().message)};
            }
            found = compiled.emplace(name, *std::move(parsed)).first;
        }
        return found->second.fill(view);
    }

    std::string with_partials(const Templates& templates, const std::string& name, int depth = 0) {
        constexpr int deepest = 10;
        if (depth > deepest) {
            throw Failure{ExitCode::Config, fmt::format("the template {} includes itself", name)};
        }
        if (!sources.contains(name)) {
            sources.emplace(name, source_of(templates.file(name)));
        }
        std::string text = sources.at(name);
        for (auto at = text.find("{{>"); at < text.size(); at = text.find("{{>", at)) {
            const auto end = text.find("}}", at);
            if (end == std::string::npos) {
                break;
            }
            const std::string partial{trim(std::string_view{text}.substr(at + 3, end - at - 3))};
            text.replace(at, end + 2 - at, with_partials(templates, partial, depth + 1));
        }
        // The line that holds a partial's tag supplies its last line end.
        text.resize(text.size() - (depth > 0 && text.ends_with('\n') ? 1 : 0));
        return text;
    }

    std::unordered_map<std::string, std::string> sources;
    std::unordered_map<std::string, Mustache> compiled;
    std::string own_phrases;
    Phrases phrases;  // in that and in the built-in files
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
    return cache_->fill(name, view, [&] { return cache_->with_partials(*this, name); });
}

std::string Templates::phrase(const std::string& key, const View& view) {
    if (cache_->phrases.empty()) {
        cache_->own_phrases = file(phrases_file);
        for (const auto& each : built_in_files()) {
            if (each.name == phrases_file || each.name.starts_with("phrases/")) {
                find_phrases(each.text, cache_->phrases);
            }
        }
        find_phrases(cache_->own_phrases, cache_->phrases);
    }
    return cache_->fill(key, view, [&] { return on_one_line(cache_->phrases.at(key)); });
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
