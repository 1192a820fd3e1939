#include "render/mustache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace chesshive::render {
namespace {

constexpr std::string_view entity_for(char c) {
    switch (c) {
        case '&':
            return "&amp;";
        case '<':
            return "&lt;";
        case '>':
            return "&gt;";
        case '"':
            return "&quot;";
        case '\'':
            return "&apos;";
        default:
            return {};
    }
}

void append_escaped(std::string& markup, std::string_view text) {
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (const auto entity = entity_for(text[at]); !entity.empty()) {
            markup.append(text.substr(copied, at - copied)).append(entity);
            copied = at + 1;
        }
    }
    markup.append(text.substr(copied));
}

// The name may be a path, with dots.
const View* follow(const View& view, std::string_view name) {
    const auto dot = std::ranges::find(name, '.');
    const View* const found = view.find({name.begin(), dot});
    return found == nullptr || dot == name.end() ? found : follow(*found, {dot + 1, name.end()});
}

}  // namespace

class Mustache::Parser {
public:
    explicit Parser(Escape escape)
        : usual_(escape == Escape::Markup ? Action::EscapedValue : Action::Value) {}

    Result<std::vector<Step>> read(std::string_view rest) {
        for (auto start = rest.find(opening_); start < rest.size(); start = rest.find(opening_)) {
            add_text(rest.substr(0, start));
            rest.remove_prefix(start + opening_.size());
            const bool is_triple = opening_ == "{{" && closing_ == "}}" && rest.starts_with('{');
            const std::string_view closing = is_triple ? "}}}" : closing_;
            const auto end = rest.find(closing);
            if (end == std::string_view::npos) {
                return Error{fmt::format("a tag is not closed: {}", cut(rest, '\n').first)};
            }
            if (auto fault = add_tag(trim(rest.substr(0, end)), is_triple)) {
                return *std::move(fault);
            }
            rest.remove_prefix(end + closing.size());
        }
        add_text(rest);
        if (!open_.empty()) {
            return Error{fmt::format("the section {} is not closed", steps_[open_.back()].text)};
        }
        return std::move(steps_);
    }

private:
    void add_text(std::string_view text) {
        while (!text.empty()) {
            const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
            const std::size_t line = std::ranges::find_if(text, is_end) - text.begin();
            const std::size_t size = line > 0 ? line : text.starts_with("\r\n") ? 2 : 1;
            add(line > 0 ? Action::Text : Action::LineEnd, text.substr(0, size));
            text.remove_prefix(size);
        }
    }

    std::optional<Error> add_tag(std::string_view tag, bool is_triple) {
        const char sign = is_triple ? '&' : tag.empty() ? '!' : tag.front();
        const auto name = trim(tag.substr(tag.empty() ? 0 : 1));
        if (sign == '#' || sign == '^') {
            open_.push_back(steps_.size());
            add(sign == '#' ? Action::Section : Action::InvertedSection, name);
        } else if (sign == '/') {
            return close_section(name);
        } else if (sign == '=') {
            return set_delimiters(name);
        } else if (sign == '&') {
            add(Action::Value, name);
        } else if (sign != '!' && sign != '>') {
            add(usual_, tag);
        }
        return std::nullopt;
    }

    std::optional<Error> close_section(std::string_view name) {
        if (open_.empty() || steps_[open_.back()].text != name) {
            return Error{fmt::format("the section {} is closed where it is not open", name)};
        }
        steps_[open_.back()].body = steps_.size() - open_.back() - 1;
        open_.pop_back();
        return std::nullopt;
    }

    std::optional<Error> set_delimiters(std::string_view both) {
        const auto pair = words(cut(both, '=').first);
        if (pair.size() != 2 || both.find('=') != both.size() - 1) {
            return Error{"new delimiters must be two words between equals signs"};
        }
        opening_ = pair[0];
        closing_ = pair[1];
        return std::nullopt;
    }

    void add(Action action, std::string_view text) {
        steps_.push_back({action, std::string{text}});
    }

    Action usual_;
    std::string_view opening_ = "{{";
    std::string_view closing_ = "}}";
    std::vector<Step> steps_;
    std::vector<std::size_t> open_;
};

class Mustache::Filler {
public:
    std::string fill(std::span<const Step> steps, const View& view) {
        take(steps, {view, nullptr});
        end_line("");
        return std::move(text_);
    }

private:
    struct Scope {
        const View& view;
        const Scope* outer;

        const View* find(std::string_view name) const {
            const View* found = name == "." ? &view : nullptr;
            for (const Scope* in = this; in != nullptr && found == nullptr; in = in->outer) {
                found = follow(in->view, name);
            }
            return found;
        }
    };

    void take(std::span<const Step> steps, const Scope& scope) {
        for (std::size_t at = 0; at < steps.size(); at += 1 + steps[at].body) {
            const Step& step = steps[at];
            if (step.action == Action::Text) {
                text_ += step.text;
            } else if (step.action == Action::LineEnd) {
                end_line(step.text);
            } else if (step.action >= Action::Section) {
                take_section(step, steps.subspan(at + 1, step.body), scope);
            } else if (const View* const value = scope.find(step.text)) {
                step.action == Action::Value ? void(text_ += value->text())
                                             : append_escaped(text_, value->text());
            }
        }
    }

    void take_section(const Step& step, std::span<const Step> body, const Scope& scope) {
        const View* const value = scope.find(step.text);
        const bool is_true = value != nullptr && value->is_true();
        if (is_true != (step.action == Action::Section)) {
            return;
        }
        const bool is_list = is_true && value->is_list();
        const View* const only = value != nullptr ? value : &scope.view;
        for (const View& item : is_list ? std::span{value->items()} : std::span{only, 1}) {
            has_section_ = true;
            take(body, {item, &scope});
            has_section_ = true;
        }
    }

    void end_line(std::string_view end) {
        if (has_section_ && text_.find_first_not_of(" \t", line_start_) == std::string::npos) {
            text_.resize(line_start_);
        } else {
            text_ += end;
        }
        line_start_ = text_.size();
        has_section_ = false;
    }

    std::string text_;
    std::size_t line_start_ = 0;
    bool has_section_ = false;
};

Result<Mustache> Mustache::parse(std::string_view source, Escape escape) {
    auto steps = Parser{escape}.read(source);
    if (!steps) {
        return steps.error();
    }
    Mustache parsed;
    parsed.steps_ = *std::move(steps);
    return parsed;
}

std::string Mustache::fill(const View& view) const {
    return Filler{}.fill(steps_, view);
}

}  // namespace chesshive::render
