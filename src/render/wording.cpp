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

struct FactField {
    template <class Plain>
    Json operator()(const Plain& value) const {
        return Json(value);
    }
    Json operator()(Time time) const { return node::format_local(timezone, time); }
    Json operator()(Color side) const { return side_name(templates, side); }
    Json operator()(GameId game) const {
        return state != nullptr ? game_name(*state, templates, game) : game.text();
    }
    Json operator()(const std::vector<GameId>& ids) const { return list_games(templates, ids); }
    Json operator()(const hive::ScoredPly& ply) const { return ply_view(masks, ply); }
    Json operator()(const hive::Phrase& phrase) const { return templates.phrase(phrase.key, view); }
    Json operator()(const Player& player) const { return masks.name_of(player); }

    Templates& templates;
    const Masks& masks;
    const std::string& timezone;
    const ReadTransaction* state;
    const Json& view;  // with the facts before this one
};

void add_misreading(Templates& templates, const hive::Misreading& misreading, Json& view) {
    const auto& [refusal, position, typed] = misreading;
    const auto san = [&](chess::Move move) { return to_san(misreading.position, move); };
    view.update({{"typed", tidy(clamp_bytes(trim(typed), quoted_bytes))},
                 {"candidates", list(templates, texts_of(refusal.candidates, san), "or")},
                 {"cause", templates.phrase(fmt::format("cause.{}", name(refusal.cause)))},
                 {"label", move_label(hive::next_ply(position))},
                 {"side", side_name(templates, position.side_to_move())}});
}

}  // namespace

std::string game_name(const ReadTransaction& state, Templates& templates, GameId game) {
    const auto summary = state.summary(game);
    return summary && !summary->seats.empty()
               ? templates.phrase("seat.both",
                                  with_seats(state.masks(), {}, templates, summary->seats, false))
               : game.text();
}

Json Formatter::fields_of(const Facts& facts) const {
    Json view{{"by_mail", medium == Medium::Mail},
              {"on_page", medium == Medium::Page},
              {"at_shell", medium == Medium::Shell}};
    for (const auto& [name, value] : facts) {
        view[std::string{name}] =
            std::visit(FactField{templates, masks, timezone, names_games_by, view}, value);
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
        // A page numbers its own moves, so there a wrong number means that the game has moved on.
        view["is_late"] =
            view.contains("played") && (medium == Medium::Page || view.contains("by_vote"));
    }
    return templates.phrase(std::string{refusal.reason.name}, view);
}

}  // namespace chesshive::render
