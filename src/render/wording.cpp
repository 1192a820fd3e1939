#include "render/wording.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/notation.hpp"
#include "node/local_time.hpp"
#include "render/game_views.hpp"

namespace chesshive::render {
namespace {

// Enough of what was typed to recognise it by.
constexpr std::size_t quoted_bytes = 30;

struct FactWriter {
    template <class Plain>
    void operator()(const Plain& value) const {
        view[name] = value;
    }
    void operator()(Time time) const { view[name] = node::format_local(formatter.timezone, time); }
    void operator()(Color side) const { view[name] = side_name(formatter.templates, side); }
    void operator()(GameId game) const { view[name] = game.text(); }
    void operator()(const std::vector<GameId>& games) const {
        view[name] = list_games(formatter.templates, games);
    }
    void operator()(const hive::ScoredPly& ply) const { view[name] = ply_view(ply); }
    void operator()(const hive::Phrase& phrase) const {
        view[name] = formatter.templates.phrase(phrase.key, view);
    }

    const Formatter& formatter;
    Json& view;
    std::string name;
};

void add_misreading(Templates& templates, const hive::Misreading& misreading, Json& view) {
    const auto& [refusal, position, typed] = misreading;
    std::vector<std::string> candidates;
    for (const auto move : refusal.candidates) {
        candidates.push_back(to_san(position, move));
    }
    view.update({{"typed", tidy(clamp_bytes(trim(typed), quoted_bytes))},
                 {"candidates", list(templates, candidates, "or")},
                 {"cause", templates.phrase(fmt::format("cause.{}", name(refusal.cause)))},
                 {"label", move_label(hive::next_ply(position))},
                 {"side", side_name(templates, position.side_to_move())}});
}

}  // namespace

Json Formatter::fields_of(const Facts& facts) const {
    Json view{{"by_mail", medium == Medium::Mail}, {"on_page", medium == Medium::Page}};
    for (const auto& [name, value] : facts) {
        std::visit(FactWriter{*this, view, std::string{name}}, value);
    }
    return view;
}

std::string Formatter::word(const Success& success) const {
    const std::string name{success.name};
    const Json view = fields_of(success.facts);
    return name.ends_with(".txt") ? templates.render(name, view) : templates.phrase(name, view);
}

std::string Formatter::word(const Refusal& refusal) const {
    Json view = fields_of(refusal.facts);
    if (refusal.misreading) {
        add_misreading(templates, *refusal.misreading, view);
    }
    return templates.phrase(std::string{refusal.reason.name}, view);
}

}  // namespace chesshive::render
