#include "render/templates.hpp"

#include <deque>
#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "base/address.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "render/assets.hpp"
#include "render/built_in.hpp"
#include "render/bulletin_text.hpp"

namespace chesshive::render {

namespace fs = std::filesystem;
namespace mustache = kainjow::mustache;

namespace {

constexpr const char* phrases_file = "phrases.txt";

Failure no_template(const std::string& name) {
    return Failure{ExitCode::Config, "there is no template " + name};
}

const BuiltIn* built_in(const std::string& name) {
    const auto files = built_in_files();
    const auto found = std::ranges::find(files, name, &BuiltIn::name);
    return found == files.end() ? nullptr : &*found;
}

// A line that holds only a section's tag should leave nothing behind. The library sees to that
// only for a section that it fills, so an empty one is put on each such closing line.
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

mustache::mustache parse_template(const std::string& name, const std::string& source) {
    mustache::mustache parsed{source};
    if (!parsed.is_valid()) {
        throw Failure{ExitCode::Config,
                      fmt::format("the template {} is broken: {}", name, parsed.error_message())};
    }
    if (!name.ends_with(".html") && !name.ends_with(".svg") && !name.ends_with(".xml")) {
        parsed.set_custom_escape(std::identity{});
    }
    return parsed;
}

bool is_no_address(std::string_view name, std::string_view text) {
    return (name == "address" || name == "node" || name.ends_with("_node")) &&
           text == Address::local().text();
}

// Gives the library each value of the JSON when a template comes to it.
class JsonContext : public mustache::basic_context<std::string> {
public:
    JsonContext(const Json& values, bool is_bulletin)
        : scopes_(1, Scope{&values}), is_bulletin_(is_bulletin) {}

    const mustache::data* get(const std::string& name) const override {
        Scope& inner = scopes_.back();
        inner.found = name == "." ? inner.values : nullptr;
        for (auto in = scopes_.rbegin(); in != scopes_.rend() && inner.found == nullptr; ++in) {
            inner.found = follow(*in->values, name);
        }
        return inner.found != nullptr ? &(inner.data = data_of(*inner.found)) : nullptr;
    }

    // The library enters what it has just been given, or an item of that.
    void push(const mustache::data* data) override {
        const Scope& outer = scopes_.back();
        scopes_.push_back({data == &outer.data
                               ? outer.found
                               : &outer.found->at(data - outer.data.list_value().data())});
    }

    void pop() override { scopes_.pop_back(); }

    // Every partial that exists has been put in its place.
    const mustache::data* get_partial(const std::string& name) const override {
        throw no_template(name);
    }

private:
    struct Scope {
        const Json* values;
        const Json* found = nullptr;  // by the last lookup in this scope
        mustache::data data{false};   // the same, as the library takes it
        Json time{};                  // holds it, if it is a time
    };

    // The path is names with dots between them.
    const Json* follow(const Json& values, std::string_view path) const {
        const auto [name, rest] = cut(path, '.');
        const auto found = values.find(name);
        if (found == values.end()) {
            return nullptr;
        }
        const Json* value = &*found;
        if (value->is_string() && is_no_address(name, value->get_ref<const std::string&>())) {
            static const Json nothing;
            return &nothing;
        }
        if (value->is_string() && (name == "timestamp" || name.ends_with("_at"))) {
            if (const auto time = parse_time(value->get<std::string>())) {
                value = &(scopes_.back().time = time_fields(*time));
            }
        }
        return rest.empty() ? value : follow(*value, rest);
    }

    mustache::data data_of(const Json& value) const {
        if (value.is_array()) {
            return mustache::list(value.size(), mustache::data{true});
        }
        if (value.is_string()) {
            return text_data(value.get_ref<const std::string&>());
        }
        if (value.is_number_integer()) {
            return text_data(std::to_string(value.get<std::int64_t>()));
        }
        return value.is_number() || value == true ? text_data(value.dump()) : value.is_object();
    }

    mustache::data text_data(const std::string& text) const {
        if (text.empty()) {
            return false;
        }
        return is_bulletin_ ? mustache::data{mark_value(text)} : mustache::data{text};
    }

    mutable std::deque<Scope> scopes_;

    bool is_bulletin_;
};

}  // namespace

struct Templates::Cache {
    template <class Source>
    std::string fill(const Templates& files, const std::string& name, const Json& values,
                     Source source) {
        const bool is_bulletin = name.starts_with("bulletins/");
        if (!parsed.contains(name)) {
            std::string whole = with_partials(files, source(), {name});
            whole = name.ends_with(".html") ? with_versions(files, whole) : whole;
            parsed.emplace(name, parse_template(name, is_bulletin ? mark_own_codes(whole) : whole));
        }
        JsonContext context{values, is_bulletin};
        return parsed.at(name).render(context);
    }

    // The library would parse a partial again each time that it reached it. One that is missing
    // keeps its tag, since it may be a mode's and never be reached.
    static std::string with_partials(const Templates& files, std::string_view source,
                                     std::vector<std::string> open) {
        const auto start = source.find("{{>");
        const auto end = source.find("}}", start);
        if (end == std::string_view::npos) {
            return std::string{source};
        }
        const std::string name{trim(source.substr(start + 3, end - start - 3))};
        const std::string rest = with_partials(files, source.substr(end + 2), open);
        if (!files.is_overridden(name) && built_in(name) == nullptr) {
            return std::string{source.substr(0, end + 2)} + rest;
        }
        if (std::ranges::count(open, name) > 0) {
            throw Failure{ExitCode::Config, fmt::format("the template {} includes itself", name)};
        }
        // The line that holds its tag supplies its last line end.
        std::string partial = source_of(files.file(name));
        partial.resize(partial.size() - (partial.ends_with('\n') ? 1 : 0));
        // The library would blame the template that names it.
        if (files.is_overridden(name)) {
            parse_template(name, partial);
        }
        open.push_back(name);
        return std::string{source.substr(0, start)} + with_partials(files, partial, open) + rest;
    }

    std::unordered_map<std::string, mustache::mustache> parsed;
    std::string own_phrases;
    Phrases phrases;  // in that and in the built-in files
};

Json time_fields(Time time) {
    const std::string text = format_time(time);
    return {{"time", text}, {"when", text.substr(0, 10) + ' ' + text.substr(11, 5) + " UTC"}};
}

Templates::Templates(Path overrides)
    : overrides_(std::move(overrides)), cache_(std::make_unique<Cache>()) {}

Templates::~Templates() = default;

bool Templates::is_overridden(const std::string& name) const {
    return !overrides_.empty() && fs::exists(overrides_ / name);
}

std::string Templates::file(const std::string& name) const {
    if (is_overridden(name)) {
        return read_file(overrides_ / name);
    }
    return built_in(name) != nullptr ? std::string{built_in(name)->text} : throw no_template(name);
}

std::string Templates::render(const std::string& name, const Json& values) {
    return cache_->fill(*this, name, values, [&] { return source_of(file(name)); });
}

std::string Templates::phrase(const std::string& key) {
    return phrase(key, Json{});
}

std::string Templates::phrase(const std::string& key, const Json& values) {
    if (cache_->phrases.empty()) {
        cache_->own_phrases = file(phrases_file);
        for (const auto& each : built_in_files()) {
            if (each.name == phrases_file || each.name.starts_with("phrases/")) {
                find_phrases(each.text, cache_->phrases);
            }
        }
        find_phrases(cache_->own_phrases, cache_->phrases);
    }
    return cache_->fill(*this, key, values, [&] {
        return cache_->phrases.contains(key) ? on_one_line(cache_->phrases.at(key))
                                             : throw no_template(key);
    });
}

std::vector<std::string> Templates::files_in(const std::string& folder) const {
    std::set<std::string> names;
    for (const auto& each : built_in_files()) {
        if (each.name.starts_with(folder)) {
            names.emplace(each.name);
        }
    }
    if (is_overridden(folder)) {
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
