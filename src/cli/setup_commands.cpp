// Making a home, and inviting others to its hive.
#include <fmt/core.h>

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

View setup_view(const Call& call) {
    const auto zone = call.has("timezone") ? call.required("timezone") : node::system_zone();
    if (!node::is_zone(zone)) {
        throw Failure{ExitCode::Usage,
                      fmt::format("--timezone: \"{}\" is not a zone such as Europe/Berlin", zone)};
    }
    const auto links = call.has("link") ? call.options.at("link") : std::vector<std::string>{};
    return View{}
        .set("home", call.home.string())
        .set("address", address_from(call.required("address")).text())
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

Commands setup_commands() {
    return {
        {"init",
         "",
         "Make a home, and found a hive or ask to join one",
         {{"address", "ADDRESS", "this node's address"},
          {"link", "ADDRESS[,PASSWORD]", "a system to trade mail with; the first is the uplink"},
          {"join", "INVITE", "the hive to join; without it, found one"},
          {"timezone", "ZONE", "where the daily limit resets (default: the system's)"}},
         init},
        {"invite", "", "Print the word that a joining sysop needs", {}, invite}};
}

}  // namespace chesshive::cli
