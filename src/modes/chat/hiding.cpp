#include "modes/chat/hiding.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes {
namespace {

using commands::Call;

constexpr std::ptrdiff_t id_bytes = 4;

std::vector<std::string> hidden_targets(const ReadTransaction& state) {
    return state.store.database.column<std::string>("SELECT target FROM hidden_talk");
}

bool is_comment_id(std::string_view text) {
    return std::ssize(text) == 2 * id_bytes && parse_number<std::uint32_t>(text, 16);
}

// The comment's id, or the person.
std::string meaning_of(const ReadTransaction& state, const std::string& target) {
    const auto [address, name] = cut(target, ' ');
    const auto place = Address::parse(address);
    return place ? look_up(state, {std::string{name}, *place}).key() : target;
}

std::string target_of(const Call& call) {
    const std::string_view operand = trim(call.operands.front());
    if (const auto name = call.value("player")) {
        return node::make_player(*name, commands::address_from(operand)).key();
    }
    if (!is_comment_id(operand)) {
        throw Failure{ExitCode::Usage,
                      fmt::format("\"{}\" is not a comment's id, as `chesshive chat` shows them. "
                                  "For a player, give an address and --player",
                                  operand)};
    }
    return ascii_lower(operand);
}

std::string hide(WriteTransaction& update, const Call& call) {
    auto& store = update.store;
    if (!call.operands.empty()) {
        const std::string target = target_of(call);
        if (is_comment_id(target) && !store.entries.has_id_starting(target)) {
            commands::refuse("there is no such comment; `chesshive chat` shows a game's");
        }
        store.database.run("INSERT OR IGNORE INTO hidden_talk VALUES (?)", target);
        store.entries.mark_all_stale();
    } else if (call.has("player")) {
        throw Failure{ExitCode::Usage, "usage: chesshive hide ADDRESS --player NAME"};
    }
    const auto all = hidden_targets(update);
    return all.empty() ? "Nothing is hidden.\n"
                       : "Hidden at this node:\n  " + join(all, "\n  ") + '\n';
}

std::string unhide(WriteTransaction& update, const Call& call) {
    const std::string meant = meaning_of(update, target_of(call));
    auto targets = hidden_targets(update);
    std::erase_if(targets,
                  [&](const std::string& each) { return meaning_of(update, each) != meant; });
    if (targets.empty()) {
        commands::refuse("that is not hidden; `chesshive hide` lists what is");
    }
    for (const auto& target : targets) {
        update.store.database.run("DELETE FROM hidden_talk WHERE target = ?", target);
    }
    update.store.entries.mark_all_stale();
    return "It is shown again.\n";
}

}  // namespace

std::string comment_id(const StoredEntry& entry) {
    return hive::to_hex(entry.id.raw().substr(0, id_bytes));
}

Hidden::Hidden(const ReadTransaction& state) {
    for (const auto& target : hidden_targets(state)) {
        ids_and_people_.insert(meaning_of(state, target));
    }
}

bool Hidden::covers(const StoredEntry& entry) const {
    return ids_and_people_.contains(comment_id(entry)) || covers(entry.person);
}

std::vector<commands::Tool> hiding_tools() {
    constexpr commands::Option player{"player", "NAME",
                                      "all of this player's, at the address given as ID"};
    return {{"hide", "[ID]", "Hide a comment or a player here, or list the hidden", {player}, hide},
            {"unhide", "ID", "Show a hidden comment or player again", {player}, unhide}};
}

}  // namespace chesshive::modes
