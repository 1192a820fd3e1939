// The two ways in that need no mail: the web server and the terminal door.
#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include "base/text.hpp"
#include "cli/home.hpp"
#include "cli/runs.hpp"
#include "door/door.hpp"
#include "door/relay.hpp"
#include "node/mail/addressing.hpp"
#include "node/mail/pack.hpp"
#include "node/players/accounts.hpp"
#include "node/players/sign_in.hpp"
#include "web/service.hpp"

namespace chesshive::cli {
namespace {

constexpr const char* usual_place = "127.0.0.1:8080";

void send_and_publish(const Call& call, Home& home) {
    const bool has_packed = node::pack(home.node) > 0;
    publish(home.node, home.templates, home.config.site);
    if (has_packed && !home.config.mailer.empty()) {
        ask_for_a_run(call);
    }
}

void serve(const Call& call) {
    Home reader{call};
    Home writer{call};
    web::Service service{{reader.node, reader.templates},
                         {writer.node, writer.templates},
                         {writer.config.site.folder,
                          {writer.config.web_secret, writer.config.host_secret},
                          [&] { send_and_publish(call, writer); },
                          [](const std::string& url) {
                              print(fmt::format("Serving at {}/\n", url));
                              std::fflush(stdout);
                          }}};
    web::serve(call.value("listen").value_or(usual_place), service);
}

void login(const Call& call) {
    change_home(call, [&](WriteTransaction& update) {
        const auto player = local_player(update, join(call.operands, " "));
        if (player.name.empty()) {
            refuse_usage("usage: chesshive login NAME");
        }
        record_proved(update, player);
        return web_address(update).value_or(std::string{"http://"} + usual_place) +
               issue_link(update, player, std::chrono::hours{1}) + '\n';
    });
}

door::Emulation emulation_named(const std::string& name_given) {
    using enum door::Emulation;
    const std::string asked = ascii_lower(name_given);
    for (const auto& [name, emulation] :
         {std::pair{"ascii", Ascii}, {"cp437", Cp437}, {"utf8", Utf8}, {"utf-8", Utf8}}) {
        if (asked == name) {
            return emulation;
        }
    }
    refuse_usage("--terminal takes cp437, utf8 or ascii");
}

door::DropFile caller_of(const Call& call) {
    if (const auto name = call.value("player")) {
        const char* const kind = std::getenv("TERM");
        const bool has_ansi =
            ::isatty(STDOUT_FILENO) == 1 && (kind == nullptr || kind != std::string{"dumb"});
        return {.alias = *name,
                .time_left = door::longest_visit,
                .emulation = has_ansi ? door::Emulation::Utf8 : door::Emulation::Ascii};
    }
    const char* const announced = std::getenv("BBSDEV_DRP");
    const Path usual = announced != nullptr ? announced : ".";
    auto drop = door::read_drop_file(call.operands.empty() ? usual : Path{call.operands.front()},
                                     std::chrono::floor<Duration>(instant_of(call.now)));
    if (!drop) {
        throw Failure{ExitCode::BadData, drop.error().message};
    }
    // Asked before any file of ours is open, since one could take that number.
    if (drop->handle && ::fcntl(*drop->handle, F_GETFD) < 0) {
        throw Failure{ExitCode::BadData,
                      fmt::format("the drop file names handle {}, which the BBS has not passed on",
                                  *drop->handle)};
    }
    return *std::move(drop);
}

store::Account account_of(const node::Settings& settings, const door::DropFile& drop) {
    const auto charset = drop.is_in_utf8 ? ftn::Charset::utf8() : settings.charset;
    return account_named(settings, charset.decode(drop.alias), charset.decode(drop.real_name));
}

// For a notice at log-on nothing is written, so somebody who never opens the door leaves no trace.
Player player_at_the_door(Home& home, const door::Arrival& arrival) {
    if (!arrival.is_from_drop_file) {
        return local_player(ReadTransaction{home.node}, arrival.drop.alias);
    }
    const auto account = account_of(home.config.node, arrival.drop);
    const Player nobody = local_player(ReadTransaction{home.node}, "");
    if (arrival.is_only_for_notice) {
        return identify_caller(ReadTransaction{home.node}, account).value_or(nobody);
    }
    return transact(home.node, [&](WriteTransaction& update) {
        return admit_caller(update, account).value_or(nobody);
    });
}

void host_visit(const Call& call, const door::Arrival& arrival,
                const std::function<void()>& accept) {
    const auto& drop = arrival.drop;
    Home home{call};
    door::Caller caller{home.node, home.templates, player_at_the_door(home, arrival),
                        [&] { send_and_publish(call, home); }};
    if (arrival.is_from_drop_file) {
        caller.account = account_of(home.config.node, drop);
    }
    accept();
    door::Terminal terminal{drop.handle, drop.is_telnet, drop.emulation};
    if (arrival.is_only_for_notice) {
        return give_notice(caller, terminal);
    }
    visit(caller, terminal,
          {drop.time_left < door::longest_visit ? std::optional{drop.time_left} : std::nullopt,
           home.config.door_idleness});
}

bool is_another_users(const Path& home) {
    return ::access(key_path(home).c_str(), R_OK) != 0 && errno == EACCES;
}

// A Unix user who has no home to open goes through the package's listener, if one runs for them.
std::optional<Path> socket_of(const Call& call) {
    if (call.has("connect")) {
        return call.required("connect");
    }
    const passwd* const user = ::getpwuid(::geteuid());
    const bool lacks_a_home =
        is_another_users(call.home) || (!call.has("home") && !exists(key_path(call.home)));
    if (user == nullptr || !lacks_a_home) {
        return std::nullopt;
    }
    const Path usual = fmt::format("/run/chesshive-door-{}/socket", user->pw_name);
    std::error_code absent;
    return is_socket(usual, absent) ? std::optional{usual} : std::nullopt;
}

[[noreturn]] void keep_the_door(const Call& call) {
    if (!call.operands.empty() || call.has("connect") || call.has("player") ||
        call.has("terminal") || call.has("notice")) {
        refuse_usage("usage: chesshive door --listen SOCKET [--allow USER]...");
    }
    // A faulty home is reported now. It is closed again, since a database does not survive a fork.
    (void)Home{call};
    const std::string socket = call.required("listen");
    door::listen_for_callers(
        socket, call.has("allow") ? call.options.at("allow") : std::vector<std::string>{},
        [&] {
            print(fmt::format("Listening at {}\n", socket));
            std::fflush(stdout);
        },
        [&](const auto& arrival, const auto& accept) { host_visit(call, arrival, accept); });
}

void door(const Call& call) {
    if (call.has("listen") || call.has("allow")) {
        keep_the_door(call);
    }
    door::Arrival arrival{caller_of(call), !call.has("player"), call.has("notice")};
    if (const auto terminal = call.value("terminal")) {
        arrival.drop.emulation = emulation_named(*terminal);
    }
    if (const auto socket = socket_of(call)) {
        door::relay_caller(*socket, arrival);
    } else if (is_another_users(call.home)) {
        throw Failure{ExitCode::NoPermission,
                      fmt::format("{} is another user's. Have them run `chesshive door --listen "
                                  "SOCKET --allow USER`, and call it with --connect SOCKET",
                                  call.home.string())};
    } else {
        host_visit(call, arrival, [] {});
    }
}

}  // namespace

Subcommands live_commands() {
    return {{"serve",
             "",
             "Serve the site and the HTTP API",
             {{"listen", "HOST:PORT", "where (default: 127.0.0.1:8080)"}},
             serve},
            {"login", "NAME...", "Print a local player's one-time sign-in link", {}, login},
            {"door",
             "[DROPFILE]",
             "Play in a terminal, or as a BBS's door",
             {{"player", "NAME", "who plays, in place of a drop file"},
              {"notice", nullptr, "only say how many games wait, for the BBS's log-on"},
              {"terminal", "KIND", "cp437, utf8 or ascii"},
              {"connect", "SOCKET", "play through a listener, with no access to the home"},
              {"listen", "SOCKET", "be that listener, for a BBS that runs as another user"},
              {"allow", "USER", "a Unix user who may connect; may be repeated"}},
             door}};
}

}  // namespace chesshive::cli
