// What a sysop may do about the people who play at this node.
#include <fmt/format.h>

#include "cli/home.hpp"
#include "node/play.hpp"

namespace chesshive::cli {
namespace {

store::Ban ban_from(const Call& call) {
    const auto player =
        node::make_player(call.value("player").value_or(""), address_from(call.operands.front()));
    if (call.has("player") && player.name.empty()) {
        throw Failure{ExitCode::Usage, "--player takes a name"};
    }
    return {player.address, player.name};
}

std::string describe(const store::Ban& ban) {
    return fmt::format("{} at {}{}", ban.name.empty() ? "Everyone" : ban.name, ban.address.text(),
                       ban.address.point == 0 ? " and its points" : "");
}

ExitCode ban(const Call& call) {
    Home home{call};
    if (!call.operands.empty()) {
        home.store.readers.ban(ban_from(call));
    } else if (call.has("player")) {
        throw Failure{ExitCode::Usage, "usage: chesshive ban ADDRESS --player NAME"};
    }
    const auto bans = home.store.readers.bans();
    print(bans.empty() ? "Nobody is banned.\n" : "Banned at this node:\n");
    for (const auto& each : bans) {
        print(fmt::format("  {}\n", describe(each)));
    }
    return ExitCode::Done;
}

ExitCode unban(const Call& call) {
    Home home{call};
    if (!home.store.readers.unban(ban_from(call))) {
        refuse("there is no such ban; `chesshive ban` lists them");
    }
    print(describe(ban_from(call)) + " may play again.\n");
    return ExitCode::Done;
}

}  // namespace

Subcommands player_commands() {
    constexpr Option player{"player", "NAME", "only this player at the address"};
    return {{"ban", "[ADDRESS]", "Refuse a player or an address, or list the bans", {player}, ban},
            {"unban", "ADDRESS", "Lift a ban", {player}, unban}};
}

}  // namespace chesshive::cli
