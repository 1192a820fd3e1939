// What a sysop may do about an outage, or about a result that should not stand.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/home.hpp"
#include "node/announcement.hpp"
#include "node/games/play.hpp"
#include "node/sync/catching_up.hpp"
#include "node/usable_time.hpp"
#include "render/json.hpp"
#include "render/phrases.hpp"
#include "render/wording.hpp"

namespace chesshive::cli {
namespace {

std::string answer(const Call& call, const Json& data, const std::string& text) {
    return call.has("json") ? render::json_text(data) : wrap(text + '\n', render::columns);
}

void pause(const Call& call) {
    change_home(call, [&](WriteTransaction& update) {
        set_paused(update, true);
        update.node.log.info("paused");
        const std::string advice = update.is_sole_signer()
                                       ? ""
                                       : " Make one more `chesshive run` before you switch off, so "
                                         "that the hive hears of it.";
        return answer(
            call, {{"paused", true}},
            "No time counts at this node until `chesshive resume`. People may still play." +
                advice);
    });
}

void resume(const Call& call) {
    change_home(call, [&](WriteTransaction& update) {
        if (standstill(update) != node::Standstill::Paused) {
            return answer(call, {{"paused", false}}, "This node is not paused.");
        }
        set_paused(update, false);
        update.node.log.info("resumed");
        return answer(call, {{"paused", false}},
                      "The pause is over. Each clock has the time that it had.");
    });
}

void announce(const Call& call) {
    const std::string text = tidy(join(call.operands, " "));
    if (call.has("clear") != text.empty()) {
        refuse_usage("usage: chesshive announce TEXT, or chesshive announce --clear");
    }
    change_home(call, [&](WriteTransaction& update) {
        const bool is_new = text != announcement(update);
        or_refuse(node::announce(update, text));
        return answer(
            call, {{"announcement", text.empty() ? Json() : Json(text)}},
            text.empty()
                ? "There is no announcement now."
                : fmt::format("{} It is shown for {} days "
                              "in the door, the digest, the bulletins and on the front page.",
                              is_new ? "The next run mails that to the players."
                                     : "That is not mailed again.",
                              node::announcement_life.count()));
    });
}

void annul(const Call& call) {
    const auto id = GameId::parse(call.operands.front());
    if (!id) {
        refuse_usage("a game is given by its id, or enough of it to have a digit, such as D3fa9");
    }
    Home home{call};
    print(transact(home.node, [&](WriteTransaction& update) {
        if (const auto refusal = refusal_to_decide(update)) {
            refuse(refusal->message);
        }
        const auto game = find_game(update, id);
        const Outcome outcome = game ? game->kind->annul(update, *game) : game.error();
        const std::string text = home.formatter(update).word(outcome);
        if (!outcome) {
            refuse(text);
        }
        update.node.log.info("annulled game " + game->id.text());
        return answer(call, {{"game_id", render::id_json(game->id)}}, text);
    }));
}

}  // namespace

Subcommands fairness_commands() {
    return {{"pause",
             "",
             "Stop every clock and deadline here, for a planned outage",
             {json_option},
             pause},
            {"resume", "", "End a pause", {json_option}, resume},
            {"announce",
             "[TEXT...]",
             "Tell this node's players something",
             {{"clear", nullptr, "take the announcement down"}, json_option},
             announce},
            {"annul", "GAME", "Leave a duel or a club game with no result", {json_option}, annul}};
}

}  // namespace chesshive::cli
