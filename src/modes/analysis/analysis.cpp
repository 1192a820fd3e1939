#include "modes/analysis/analysis.hpp"

#include <fmt/core.h>

#include <cmath>

#include "modes/analysis/review.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

// The graph is 100 high, with White's share below the line.
constexpr int graph_width = 600;

struct Mean {
    void add(double value) {
        sum += value;
        ++count;
    }
    Json percent() const { return count > 0 ? Json(std::lround(sum / count)) : Json(); }

    double sum = 0;
    int count = 0;
};

// The most accurate first.
Json accuracies_json(const GameContext& context, const std::vector<MoveVerdict>& verdicts) {
    std::map<std::string, std::pair<Player, Mean>> players;
    for (const auto& verdict : verdicts) {
        const auto& byline = context.game.at(verdict.ply).byline;
        players.try_emplace(context.state.person_of(byline), byline.player, Mean{})
            .first->second.second.add(verdict.accuracy);
    }
    std::multimap<std::pair<double, std::string>, Json> ranked;
    for (const auto& [key, record] : players) {
        const auto& [player, mean] = record;
        ranked.emplace(std::pair{-mean.sum / mean.count, player.key()},
                       render::merged(render::player_json(context.state.masks(), player),
                                      {{"moves", mean.count}, {"accuracy", mean.percent()}}));
    }
    return render::json_list(ranked, [](const auto& each) { return each.second; });
}

struct ShowAnalysis : commands::OnGame<ShowAnalysis> {
    void tell(commands::Reply& reply) const {
        if (const auto game = reply.find_game(id)) {
            reply.say_template(
                "text/analysis.txt",
                render::with_notes(game_view(reply.state.masks(), reply.templates, *game),
                                   reply.context_of(*game)));
        }
    }

    commands::Report report(const commands::Reply& reply) const {
        return reply.notes_on(id, {"analysis"});
    }
};

}  // namespace

void Analysis::add_to_json(const GameContext& context, Json& notes) const {
    const auto evaluations = evaluations_of(context);
    if (!evaluations) {
        return;
    }
    const auto verdicts = review(context.game.replay(), *evaluations);
    const auto plies = score(context.game);
    const auto centipawns =
        render::json_list(*evaluations, [](const Evaluation& each) { return each.centipawns; });
    Json marks = Json::array();
    std::map<Color, Mean> sides;
    for (const auto& [ply, accuracy, mark, better, mate, line] : verdicts) {
        sides[context.game.mover_of(ply)].add(accuracy);
        if (!mark.empty()) {
            marks.push_back({{"ply", ply},
                             {"move", plies.at(ply - 1).numbered()},
                             {"mark", mark},
                             {"better", better},
                             {"line", line},
                             {"mate", mate.empty() ? Json() : Json(mate)}});
        }
    }
    notes["analysis"] = {{"centipawns", centipawns},
                         {"marks", std::move(marks)},
                         {"white_accuracy", sides[Color::White].percent()},
                         {"black_accuracy", sides[Color::Black].percent()},
                         {"players", accuracies_json(context, verdicts)}};
}

void Analysis::add_to_templates(const GameContext& context, Json& view) const {
    const auto evaluations = evaluations_of(context);
    if (!evaluations) {
        return;
    }
    const auto point = [&](Ply ply) {
        return Json{{"x", graph_width * ply / context.game.length()},
                    {"y", 100 - std::lround(winning_chance(evaluations->at(ply).centipawns))}};
    };
    Json points = Json::array();
    Json dots = Json::array();
    for (Ply ply = 0; ply <= context.game.length(); ++ply) {
        points.push_back(point(ply));
    }
    for (const auto& verdict : review(context.game.replay(), *evaluations)) {
        if (!verdict.mark.empty()) {
            dots.push_back(render::merged(point(verdict.ply), {{"mark", verdict.mark}}));
        }
    }
    view["graph"] = {{"points", std::move(points)}, {"dots", std::move(dots)}};
}

void Analysis::add_remarks(const GameContext& context, std::vector<hive::Remark>& remarks) const {
    if (const auto evaluations = evaluations_of(context)) {
        for (const auto& [ply, accuracy, mark, better, mate, line] :
             review(context.game.replay(), *evaluations)) {
            if (!mark.empty()) {
                const Json view{{"better", better}, {"mate", mate}};
                remarks.push_back(
                    {ply, context.templates.phrase(fmt::format("analysis.{}", mark), view), mark});
            }
        }
    }
}

void Analysis::add_verbs(commands::Verbs& verbs) const {
    add_verb<ShowAnalysis>(
        verbs,
        {"ANALYSIS", "analysis", "GAME", "Show the engine's view of a finished game", {"game_id"}});
}

void add_analysis(node::Modes& all) {
    all.push_back(std::make_shared<Analysis>());
}

void Analysis::add_actions(const GameContext& context, render::Actions& actions) const {
    if (evaluations_of(context)) {
        actions.push_back({.name = "analysis", .word = "ANALYSIS", .endpoint = "analysis"});
    }
}

}  // namespace chesshive::modes
