// The two ways in that need no mail: the web server and the terminal door.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "cli/home.hpp"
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

void send_and_publish(Home& home) {
    node::pack(home.node);
    publish(home.node, home.templates, home.config.site);
}

void serve(const Call& call) {
    Home reader{call};
    Home writer{call};
    web::Service service{{reader.node, reader.templates},
                         {writer.node, writer.templates},
                         {writer.config.site.folder,
                          {writer.config.web_secret, writer.config.host_secret},
                          [&] { send_and_publish(writer); },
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

door::Emulation emulation_of(const Call& call, const door::DropFile& drop) {
    using enum door::Emulation;
    const std::string asked = ascii_lower(call.value("terminal").value_or(""));
    if (asked.empty()) {
        return !drop.has_ansi ? Ascii : call.has("player") ? Utf8 : Cp437;
    }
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
        return {.alias = *name,
                .has_ansi = ::isatty(STDOUT_FILENO) == 1 &&
                            (kind == nullptr || kind != std::string{"dumb"})};
    }
    auto drop = door::read_drop_file(call.operands.empty() ? "." : call.operands.front());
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

door::Caller admit_at_the_door(Home& home, const door::Arrival& arrival) {
    const auto& settings = home.config.node;
    WriteTransaction update{home.node};
    door::Caller caller{home.node, home.templates, local_player(update, arrival.drop.alias),
                        [&] { send_and_publish(home); }};
    if (arrival.is_from_drop_file) {
        caller.account = account_named(settings, settings.charset.decode(arrival.drop.alias),
                                       settings.charset.decode(arrival.drop.real_name));
        caller.player = admit_caller(update, *caller.account).value_or(local_player(update, ""));
    }
    update.commit();
    return caller;
}

void host_visit(const Call& call, const door::Arrival& arrival,
                const std::function<void()>& accept) {
    Home home{call};
    door::Caller caller = admit_at_the_door(home, arrival);
    accept();
    door::Terminal terminal{arrival.drop.handle, arrival.drop.is_telnet, arrival.emulation};
    visit(caller, terminal,
          {arrival.is_from_drop_file ? std::optional{arrival.drop.time_left} : std::nullopt,
           home.config.door_idleness});
}

[[noreturn]] void keep_the_door(const Call& call) {
    if (!call.operands.empty() || call.has("connect") || call.has("player") ||
        call.has("terminal")) {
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
    const auto drop = caller_of(call);
    const door::Arrival arrival{drop, emulation_of(call, drop), !call.has("player")};
    if (const auto socket = call.value("connect")) {
        door::relay_caller(*socket, arrival);
    } else if (::access(key_path(call.home).c_str(), R_OK) != 0 && errno == EACCES) {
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
              {"terminal", "KIND", "cp437, utf8 or ascii"},
              {"connect", "SOCKET", "play through a listener, with no access to the home"},
              {"listen", "SOCKET", "be that listener, for a BBS that runs as another user"},
              {"allow", "USER", "a Unix user who may connect; may be repeated"}},
             door}};
}

}  // namespace chesshive::cli
