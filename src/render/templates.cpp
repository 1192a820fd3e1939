#include "render/templates.hpp"

#include <deque>
#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "render/built_in.hpp"
#include "render/bulletin_text.hpp"

namespace chesshive::render {

namespace fs = std::filesystem;
namespace mustache = kainjow::mustache;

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

// Gives the library each value of the JSON, and each partial, when a template comes to it.
class JsonContext : public mustache::basic_context<std::string> {
public:
    using Partials = std::function<const std::string&(const std::string& name)>;

    JsonContext(const Json& values, Partials partials, bool is_bulletin)
        : scopes_(1, Scope{&values}), partials_(std::move(partials)), is_bulletin_(is_bulletin) {}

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

    // The library does not say where a partial ends, so each is closed by one more.
    const mustache::data* get_partial(const std::string& name) const override {
        constexpr const char* end_of_partial = "/";
        if (name == end_of_partial && !open_partials_.empty()) {
            open_partials_.pop_back();
            return nullptr;
        }
        if (std::ranges::count(open_partials_, name) > 0) {
            throw Failure{ExitCode::Config, fmt::format("the template {} includes itself", name)};
        }
        open_partials_.push_back(name);
        const std::string& source = partials_(name);
        return &(scopes_.back().data = (is_bulletin_ ? mark_own_codes(source) : source) + "{{>" +
                                       end_of_partial + "}}");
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
        if (value.is_object() || value.is_null() || value == Json(false)) {
            return value.is_object();
        }
        const std::string text = value.is_string() ? value.get<std::string>()
                                 : value.is_number_integer()
                                     ? std::to_string(value.get<std::int64_t>())
                                     : value.dump();
        return text.empty() ? mustache::data{false} : is_bulletin_ ? mark_value(text) : text;
    }

    mutable std::deque<Scope> scopes_;
    mutable std::vector<std::string> open_partials_;
    Partials partials_;
    bool is_bulletin_;
};

}  // namespace

struct Templates::Cache {
    template <class Source>
    std::string fill(const Templates& files, const std::string& name, const Json& values,
                     Source source) {
        const bool is_bulletin = name.starts_with("bulletins/");
        if (!parsed.contains(name)) {
            parsed.emplace(name,
                           parse_template(name, is_bulletin ? mark_own_codes(source()) : source()));
        }
        JsonContext context{
            values,
            [&](const std::string& each) -> const std::string& { return partial(files, each); },
            is_bulletin};
        return parsed.at(name).render(context);
    }

    // The line that holds a partial's tag supplies its last line end.
    const std::string& partial(const Templates& files, const std::string& name) {
        if (!partials.contains(name)) {
            std::string source = source_of(files.file(name));
            source.resize(source.size() - (source.ends_with('\n') ? 1 : 0));
            // The library would blame the template that names it.
            if (files.is_overridden(name)) {
                parse_template(name, source);
            }
            partials.emplace(name, std::move(source));
        }
        return partials.at(name);
    }

    std::unordered_map<std::string, mustache::mustache> parsed;
    std::unordered_map<std::string, std::string> partials;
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
    return is_overridden(name) ? read_file(overrides_ / name) : std::string{built_in(name)};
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
    return cache_->fill(*this, key, values, [&] { return on_one_line(cache_->phrases.at(key)); });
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
