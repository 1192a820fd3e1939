// What a sysop may do about the people who play at this node.
#include <fmt/format.h>

#include <iostream>

#include "cli/home.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/accounts.hpp"
#include "node/players/people.hpp"
#include "node/players/sign_in.hpp"

namespace chesshive::cli {
namespace {

store::Ban ban_from(const Call& call) {
    const auto player =
        node::make_player(call.value("player").value_or(""), address_from(call.operands.front()));
    if (call.has("player") && player.name.empty()) {
        refuse_usage("--player takes a name");
    }
    return {player.address, player.name};
}

std::string describe(const store::Ban& ban) {
    return fmt::format("{} at {}{}", ban.name.empty() ? "Everyone" : ban.name, ban.address.text(),
                       ban.address.point == 0 ? " and its points" : "");
}

void ban(const Call& call) {
    Home home{call};
    if (!call.operands.empty()) {
        WriteTransaction update{home.node};
        update.store.mail_users.ban(ban_from(call));
        for (const auto* const mode : update.modes()) {
            if (update.is_member()) {
                mode->after_ban(update);
            }
        }
        update.commit();
    } else if (call.has("player")) {
        refuse_usage("usage: chesshive ban ADDRESS --player NAME");
    }
    const auto bans = home.store.mail_users.bans();
    print(bans.empty() ? "Nobody is banned.\n" : "Banned at this node:\n");
    for (const auto& each : bans) {
        print(fmt::format("  {}\n", describe(each)));
    }
}

void unban(const Call& call) {
    change_home(call, [&](WriteTransaction& update) {
        const store::Ban named = ban_from(call);
        const auto person_of = [&](const store::Ban& each) {
            return identify(update, {each.name, each.address}).key();
        };
        auto bans = update.store.mail_users.bans();
        std::erase_if(bans, [&](const store::Ban& each) {
            return named.name.empty() ? each.address != named.address || !each.name.empty()
                                      : person_of(each) != person_of(named);
        });
        if (bans.empty()) {
            refuse("there is no such ban; `chesshive ban` lists them");
        }
        for (const auto& each : bans) {
            update.store.mail_users.unban(each);
        }
        return describe(named) + " may play again.\n";
    });
}

Player player_from(const ReadTransaction& state, std::string_view text) {
    auto player = named_here(state, text);
    if (player.name.empty()) {
        refuse_usage("a name is needed: NAME, or NAME@ADDRESS");
    }
    return player;
}

std::string describe_people(const ReadTransaction& state) {
    const auto& people = state.store.people;
    std::string text;
    for (const auto& person : people.with_several_names()) {
        std::vector<std::string> names;
        std::ranges::transform(people.names_of(person), std::back_inserter(names), node::describe);
        text += fmt::format("  {}\n", join(names, ", "));
    }
    text = text.empty() ? "No names are joined.\n"
                        : "Each line is one person, who plays under its first name:\n" + text;
    std::string waiting;
    for (const auto& account : state.store.accounts.all()) {
        if (!unproved_names(state, account).empty() &&
            !people.are_kept_apart(account.alias.key(), account.real.key())) {
            waiting += fmt::format("  {} and {}\n", account.alias.name, account.real.name);
        }
    }
    return text + (waiting.empty() ? ""
                                   : "These came as one caller's alias and real name, and wait for "
                                     "their proof or for you:\n" +
                                         waiting);
}

void join_names(const Call& call) {
    if (call.operands.size() == 1) {
        refuse_usage("usage: chesshive join-names NAME OTHER");
    }
    change_home(call, [&](WriteTransaction& update) {
        if (!call.operands.empty()) {
            or_refuse(join_for_the_sysop(update, player_from(update, call.operands[0]),
                                         player_from(update, call.operands[1])));
        }
        return describe_people(update);
    });
}

void part_name(const Call& call) {
    change_home(call, [&](WriteTransaction& update) {
        const auto player = player_from(update, join(call.operands, " "));
        or_refuse(node::part_name(update, player));
        return node::describe(player) +
               " is a player of their own again, with what was played under that name.\n";
    });
}

void mail_to(const Call& call) {
    change_home(call, [&](WriteTransaction& update) {
        const auto player = player_from(update, join(call.operands, " "));
        set_mail_name(update, player);
        return fmt::format(
            "Their mail now goes to {}, and any key, password and session of theirs has ended.\n",
            node::describe(player));
    });
}

std::string password_from_input() {
    std::string line;
    std::getline(std::cin, line);
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

void account(const Call& call) {
    Home home{call};
    const bool is_given = call.has("password-stdin");
    const std::string password = is_given
                                     ? password_from_input()
                                     : home.node.draw<hive::Bytes<12, struct PasswordTag>>().text();
    print(transact(home.node, [&](WriteTransaction& update) {
        const auto player = identify(update, player_from(update, join(call.operands, " ")));
        const std::string name = name_here(update, player);
        if (call.has("remove")) {
            if (!has_password(update, player)) {
                refuse(name + " has no password");
            }
            lock_out(update, player);
            return name + " has no password now, and is signed out.\n";
        }
        or_refuse(set_password(update, player, password));
        return fmt::format("Username: {}\n{}", name,
                           is_given ? "" : "Password: " + password + '\n');
    }));
}

}  // namespace

Subcommands player_commands() {
    constexpr Option player{"player", "NAME", "only this player at the address"};
    return {
        {"ban", "[ADDRESS]", "Refuse a player or an address, or list the bans", {player}, ban},
        {"unban", "ADDRESS", "Lift a ban", {player}, unban},
        {"join-names",
         "[NAME] [OTHER]",
         "Make two names one person, or list those that are",
         {},
         join_names},
        {"account",
         "NAME...",
         "Make or reset a player's password for the pages",
         {{"password-stdin", nullptr, "read it from standard input, instead of making one"},
          {"remove", nullptr, "take it away"}},
         account},
        {"mail-to", "NAME...", "Send a player's mail to this spelling of their name", {}, mail_to},
        {"part-name", "NAME...", "Make a joined name a person of its own again", {}, part_name}};
}

}  // namespace chesshive::cli
