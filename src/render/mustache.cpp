#include "render/mustache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "render/bulletin_text.hpp"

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

void append_escaped(fmt::memory_buffer& markup, std::string_view text) {
    const char* uncopied = text.begin();
    for (const char& c : text) {
        if (const auto entity = entity_for(c); !entity.empty()) {
            markup.append(uncopied, &c);
            markup.append(entity);
            uncopied = &c + 1;
        }
    }
    markup.append(uncopied, text.end());
}

const View* follow(const View* view, std::span<const Name> path) {
    for (const Name name : path) {
        view = view != nullptr ? view->find(name) : nullptr;
    }
    return view;
}

}  // namespace

class Mustache::Parser {
public:
    explicit Parser(Escape escape)
        : raw_(escape == Escape::Bulletin ? Action::BulletinValue : Action::Value),
          usual_(escape == Escape::Markup ? Action::EscapedValue : raw_) {}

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
            add(raw_, name);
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
        Step& step = steps_.emplace_back(Step{action, std::string{text}});
        if (action == Action::Text && raw_ == Action::BulletinValue) {
            step.text = mark_own_codes(text);
        } else if (action >= Action::Value && text != ".") {
            std::ranges::copy(split(text, '.'), std::back_inserter(step.path));
        }
    }

    Action raw_;  // for a value in three braces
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
        return to_string(text_);
    }

private:
    struct Scope {
        const View& view;
        const Scope* outer;

        const View* find(std::span<const Name> path) const {
            const View* found = nullptr;
            for (const Scope* in = this; in != nullptr && found == nullptr; in = in->outer) {
                found = follow(&in->view, path);
            }
            return found;
        }
    };

    void take(std::span<const Step> steps, const Scope& scope) {
        for (std::size_t at = 0; at < steps.size(); at += 1 + steps[at].body) {
            const Step& step = steps[at];
            if (step.action == Action::Text) {
                text_.append(step.text);
            } else if (step.action == Action::LineEnd) {
                end_line(step.text);
            } else if (step.action >= Action::Section) {
                take_section(step, steps.subspan(at + 1, step.body), scope);
            } else if (const View* const value = scope.find(step.path)) {
                take_value(step.action, value->text());
            }
        }
    }

    void take_value(Action action, std::string_view value) {
        if (action == Action::BulletinValue && !value.empty()) {
            const std::string line =
                unmark_before_value({text_.begin() + line_start_, text_.end()});
            text_.resize(line_start_);
            text_.append(line);
        }
        action == Action::EscapedValue ? append_escaped(text_, value) : text_.append(value);
    }

    void take_section(const Step& step, std::span<const Step> body, const Scope& scope) {
        const View* const value = scope.find(step.path);
        const bool is_true = value != nullptr && value->is_true();
        const auto take_with = [&](const View& item) {
            has_section_ = true;
            take(body, {item, &scope});
            has_section_ = true;
        };
        if (is_true && step.action == Action::Section) {
            value->for_each(take_with);
        } else if (!is_true && step.action == Action::InvertedSection) {
            take_with(value != nullptr ? *value : scope.view);
        }
    }

    void end_line(std::string_view end) {
        const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
        if (has_section_ && std::all_of(text_.begin() + line_start_, text_.end(), is_blank)) {
            text_.resize(line_start_);
        } else {
            text_.append(end);
        }
        line_start_ = text_.size();
        has_section_ = false;
    }

    fmt::memory_buffer text_;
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
