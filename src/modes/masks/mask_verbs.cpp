// FORGET, and the sysop's `mask` and `unmask`.
#include <fmt/core.h>

#include "base/text.hpp"
#include "modes/masks/masking.hpp"
#include "node/players/people.hpp"
#include "node/players/sign_in.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

struct Forget {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<Forget> read(commands::Sentence sentence) {
        return sentence.arguments.empty() || equal_ignoring_case(sentence.arguments, "me")
                   ? std::optional{Forget{}}
                   : std::nullopt;
    }

    static Forget from(const commands::Fields& /*fields*/) { return {}; }

    // A name that has never played is shown nowhere, so it needs no mask.
    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const std::string person = actor.player.key();
        lock_out(update, actor.player);
        update.store.mail_users.remove(person);
        update.store.mail_users.set_quiet(person, true);
        update.store.notifications.forget(person);
        const bool has_played = has_history(update, actor.player) ||
                                !update.store.games.unended_with_a_seat_for(person).empty();
        bool is_for_the_hive = false;
        for (const auto& name :
             has_played ? names_of(update, actor.player) : std::vector<Player>{}) {
            is_for_the_hive = set_mask(update, name, true);
        }
        return Success{"masks.forgotten",
                       {{"shown_as", has_played ? update.masks().name_of(actor.player) : ""},
                        {"everywhere", is_for_the_hive}}};
    }
};

// With no address, at every one.
Player name_in(const ReadTransaction& state, const commands::Call& call) {
    const std::string text = tidy(join(call.operands, " "));
    Player player = named_here(state, text);
    const bool has_address = player.name != node::make_player(text, {}).name;
    player.address = has_address ? home_of(state.settings, player.address).boss() : Address{};
    return player;
}

std::string list_masks(const ReadTransaction& state, const commands::Call& call,
                       std::string_view more = "") {
    std::string text;
    Json rows = Json::array();
    for (const auto& [player, is_the_hives] : masks_here(state)) {
        const bool has_address = player.address != Address{};
        const std::string shown = state.masks().name_of(player);
        text += fmt::format("  {}{} is shown as {}, {}\n", player.name,
                            has_address ? '@' + player.address.text() : "", shown,
                            is_the_hives ? "in the whole hive" : "at this node");
        rows.push_back({{"player_name", player.name},
                        {"player_node", has_address ? Json(player.address.text()) : Json()},
                        {"shown_as", shown},
                        {"whole_hive", is_the_hives}});
    }
    return call.has("json")
               ? render::json_text(rows)
               : (text.empty() ? "No name is masked.\n" : "Masked:\n" + text).append(more);
}

std::string mask(WriteTransaction& update, const commands::Call& call) {
    const Player player = name_in(update, call);
    if (player.name.empty()) {
        return list_masks(update, call);
    }
    set_mask(update, player, true);
    return list_masks(
        update, call,
        "The next run writes the pages and bulletins again. The signed log does not change.\n");
}

std::string unmask(WriteTransaction& update, const commands::Call& call) {
    const Player player = name_in(update, call);
    // With no address, every mask of that name is meant, and it may be given as it is shown.
    const auto meant = [&] {
        auto masks = masks_here(update);
        std::erase_if(masks, [&](const Mask& each) {
            const Player named{each.player.name,
                               player.address == Address{} ? Address{} : each.player.address};
            return named.key() != player.key() &&
                   !equal_ignoring_case(update.masks().name_of(each.player), player.name);
        });
        return masks;
    };
    const auto before = meant();
    if (before.empty()) {
        commands::refuse("there is no such mask; `chesshive mask` lists them");
    }
    for (const auto& each : before) {
        set_mask(update, each.player, false);
    }
    return list_masks(update, call,
                      meant().empty()
                          ? "The next run shows that name again.\n"
                          : "Only the arbiter takes off a mask that holds in the whole hive.\n");
}

}  // namespace

void Masking::add_verbs(commands::Verbs& verbs) const {
    add_verb<Forget>(verbs,
                     {.word = "FORGET",
                      .name = "forget",
                      .summary = "Remove a player's settings and sessions, and mask their name",
                      .works_when_off = true});
}

void Masking::add_tools(std::vector<commands::Tool>& tools) const {
    tools.push_back({"mask",
                     "[NAME[@ADDRESS]...]",
                     "Stop showing a name, or list those that are masked",
                     {commands::json_option},
                     mask});
    tools.push_back({"unmask",
                     "NAME[@ADDRESS]...",
                     "Show a masked name again",
                     {commands::json_option},
                     unmask});
}

}  // namespace chesshive::modes
