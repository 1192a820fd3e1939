// The two ways in that need no mail: the web server and the terminal door.
#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "cli/home.hpp"
#include "door/door.hpp"
#include "door/drop_file.hpp"
#include "node/pack.hpp"
#include "node/sign_in.hpp"
#include "web/service.hpp"

namespace chesshive::cli {
namespace {

constexpr const char* usual_place = "127.0.0.1:8080";

void send_and_publish(Home& home) {
    node::pack(home.node);
    publish(home.node, home.templates, home.config.site);
}

ExitCode serve(const Call& call) {
    Home reader{call};
    Home writer{call};
    web::Service service{
        {reader.node, reader.templates},
        {writer.node, writer.templates},
        {writer.config.site.folder, writer.config.web_secret, [&] { send_and_publish(writer); },
         [](const std::string& url) {
             print(fmt::format("Serving at {}/\n", url));
             std::fflush(stdout);
         }}};
    web::serve(call.value("listen").value_or(usual_place), service);
    return ExitCode::Done;
}

ExitCode login(const Call& call) {
    Home home{call};
    node::Update update{home.node};
    const auto player = local_player(update, join(call.operands, " "));
    if (player.name.empty()) {
        throw Failure{ExitCode::Usage, "usage: chesshive login NAME"};
    }
    const std::string link = web_address(update).value_or(std::string{"http://"} + usual_place) +
                             issue_link(update, player, std::chrono::hours{1});
    update.commit();
    print(link + '\n');
    return ExitCode::Done;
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
    throw Failure{ExitCode::Usage, "--terminal takes cp437, utf8 or ascii"};
}

door::DropFile caller_of(const Call& call, const ftn::Charset& charset) {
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
    drop->alias = charset.decode(drop->alias);
    drop->real_name = charset.decode(drop->real_name);
    return *std::move(drop);
}

hive::Player admit_at_the_door(Home& home, const door::DropFile& drop) {
    node::Update update{home.node};
    auto player = admit_caller(update, {drop.alias, drop.real_name});
    update.commit();
    return player;
}

ExitCode door(const Call& call) {
    Home home{call};
    const auto drop = caller_of(call, home.config.node.charset);
    door::Caller caller{home.node, home.templates, admit_at_the_door(home, drop),
                        [&] { send_and_publish(home); }};
    door::Terminal terminal{drop.handle, drop.is_telnet, emulation_of(call, drop)};
    visit(caller, terminal,
          {call.has("player") ? std::nullopt : std::optional{drop.time_left},
           home.config.door_idleness});
    return ExitCode::Done;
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
             {{"player", "NAME", "who plays, in place of a DOOR32.SYS"},
              {"terminal", "KIND", "cp437, utf8 or ascii"}},
             door}};
}

}  // namespace chesshive::cli
