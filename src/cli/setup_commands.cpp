// Making a home, and inviting others to its hive.
#include <fmt/core.h>

#include <algorithm>
#include "base/text.hpp"
#include "cli/home.hpp"
#include "node/local_time.hpp"
#include "node/membership.hpp"

namespace chesshive::cli {
namespace {

using render::View;

template <class Value>
Value option_value(Result<Value> result, std::string_view option) {
    if (!result) {
        throw Failure{ExitCode::Usage, fmt::format("--{}: {}", option, result.error().message)};
    }
    return *std::move(result);
}

// Only what can stand as one word in binkd's config and in ours.
std::string plain_word(std::string_view text, std::string_view option) {
    if (text.empty() || std::ranges::any_of(text, [](char c) {
            return c <= ' ' || c > '~' || std::string_view{"#\"%,"}.find(c) != std::string::npos;
        })) {
        throw Failure{ExitCode::Usage,
                      fmt::format("--{} takes ASCII with no space or any of # \" % ,", option)};
    }
    return std::string{text};
}

// Mailers know each other by domain as well as by number.
std::string domain_of(const Call& call) {
    for (const auto& text : {call.required("address"), call.options.at("link").front()}) {
        if (const auto domain = cut(cut(trim(text), ',').first, '@').second; !domain.empty()) {
            return plain_word(cut(domain, ' ').first, "address");
        }
    }
    return "fidonet";
}

View uplink_view(const Call& call, Address self) {
    const auto link = option_value(ftn::Link::parse(call.options.at("link").front()), "link");
    const std::string drawn = fmt::format("{:010x}", hive::system_random() >> 24);
    const auto session =
        call.value("session-password").value_or(link.password.empty() ? drawn : link.password);
    return View{}
        .set("boss", link.address.text())
        .set("zone", self.zone)
        .set("domain", domain_of(call))
        .set("filebox", ftn::Folders{{}, call.home / "outbox"}.filebox(link.address).string())
        .set("packet_password", link.password)
        .set("session_password", plain_word(session, "session-password"))
        .set("polls", call.has("host"))
        .set("host", plain_word(call.value("host").value_or("127.0.0.1"), "host"));
}

View setup_view(const Call& call) {
    const auto zone = call.has("timezone") ? call.required("timezone") : node::system_zone();
    if (!node::find_zone(zone)) {
        throw Failure{ExitCode::Usage,
                      fmt::format("--timezone: \"{}\" is not a zone such as Europe/Berlin", zone)};
    }
    const auto links = call.has("link") ? call.options.at("link") : std::vector<std::string>{};
    if (links.empty() && (call.has("host") || call.has("session-password"))) {
        throw Failure{ExitCode::Usage, "--host and --session-password need a --link"};
    }
    const Address self = address_from(call.required("address"));
    View view;
    if (!links.empty()) {
        view.set("uplink", uplink_view(call, self));
    }
    return view.set("home", call.home.string())
        .set("program", read_symlink(Path{"/proc/self/exe"}).string())
        .set("address", self.text())
        .set("timezone", zone)
        .set("joins", call.has("join"))
        .set("links", render::views_of(links, [](const std::string& text) {
                 const auto link = option_value(ftn::Link::parse(text), "link");
                 return View{}.set("link", link.address.text()).set("password", link.password);
             }));
}

// Everything is checked before anything is written, and the config is written last.
ExitCode init(const Call& call) {
    View view = setup_view(call);
    std::optional<hive::Invite> invite;
    if (const auto word = call.value("join")) {
        invite = option_value(hive::Invite::parse(*word), "join");
    }
    render::Templates templates;
    const std::string text = templates.render("sysop/chesshive.conf", view);
    Config config = parse_config(text, call.home);
    if (invite && invite->arbiter == config.node.links.self) {
        refuse("that invite is from this same address; each node needs an address of its own");
    }
    for (const Path& file :
         {config_path(call.home), database_path(call.home), key_path(call.home)}) {
        if (exists(file)) {
            refuse(fmt::format("{} exists, and init never replaces a home", file.string()));
        }
    }

    for (const Path& folder :
         {config.folders.inbound, config.folders.outbox, config.folders.bad, config.site.folder}) {
        create_directories(folder);
    }
    for (const auto& link : config.node.links.all) {
        create_directories(config.folders.filebox(link.address));
    }
    if (call.has("link")) {
        for (const char* const folder : {"outbound", "partial", "insecure"}) {
            create_directories(call.home / "binkd" / folder);
        }
        write_file(call.home / "binkd.conf", templates.render("sysop/binkd.conf", view),
                   Keeping::Secret);
    }
    // It holds players' keys and mail.
    write_file(database_path(call.home), "", Keeping::Secret);
    write_file(key_path(call.home), node::Keyring{hive::new_seed()}.text(), Keeping::Secret);
    Home home{call, std::move(config), store::Database::Open::Create};
    invite ? join_hive(home.node, *invite) : found_hive(home.node);
    write_file(config_path(call.home), text, Keeping::Secret);
    print(templates.render("sysop/next-steps.txt",
                           view.set("fingerprint", fingerprint(home.keys.newest().public_key()))));
    return ExitCode::Done;
}

ExitCode invite(const Call& call) {
    Home home{call};
    print(node::State{home.node}.pin().text() + '\n');
    return ExitCode::Done;
}

}  // namespace

Subcommands setup_commands() {
    return {
        {"init",
         "",
         "Make a home, and found a hive or ask to join one",
         {{"address", "ADDRESS", "this node's address"},
          {"link", "ADDRESS[,PASSWORD]", "a system to trade mail with; the first is the uplink"},
          {"host", "HOST[:PORT]", "where the uplink's mailer answers; each run then polls it"},
          {"session-password", "WORD", "for binkp (default: the packet password)"},
          {"join", "INVITE", "the hive to join; without it, found one"},
          {"timezone", "ZONE", "where the daily limit resets (default: the system's)"}},
         init},
        {"invite", "", "Print the word that a joining sysop needs", {}, invite}};
}

}  // namespace chesshive::cli
