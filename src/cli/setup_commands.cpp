// Making a home, and inviting others to its hive.
#include <fmt/core.h>

#include <algorithm>

#include "base/folders.hpp"
#include "base/text.hpp"
#include "cli/home.hpp"
#include "cli/privacy.hpp"
#include "cli/recipes.hpp"
#include "node/local_time.hpp"
#include "node/sync/membership.hpp"
#include "render/json_building.hpp"

namespace chesshive::cli {
namespace {

template <class Value>
Value option_value(Result<Value> result, std::string_view option) {
    if (!result) {
        refuse_usage(fmt::format("--{}: {}", option, result.error().message));
    }
    return *std::move(result);
}

// Only what can stand as one word in binkd's config and in ours.
std::string plain_word(std::string_view text, std::string_view option) {
    if (text.empty() || std::ranges::any_of(text, [](char c) {
            return c <= ' ' || c > '~' || std::string_view{"#\"%,"}.find(c) != std::string::npos;
        })) {
        refuse_usage(fmt::format("--{} takes ASCII with no space or any of # \" % ,", option));
    }
    return std::string{text};
}

// Mailers know each other by domain as well as by number. The first of these that has one gives it.
std::string domain_among(const std::vector<std::string>& addresses) {
    for (const auto& text : addresses) {
        if (const auto domain = cut(cut(trim(text), ',').first, '@').second; !domain.empty()) {
            return plain_word(cut(domain, ' ').first, "address");
        }
    }
    return "fidonet";
}

Json port_to_listen_at(const Call& call) {
    const auto port = parse_number<std::uint16_t>(call.value("listen").value_or(""));
    if (call.has("listen") && port.value_or(0) == 0) {
        refuse_usage("--listen takes a port, such as 24555");
    }
    return port ? Json(*port) : Json();
}

Json uplink_view(const Call& call, const ftn::Link& link, const ftn::Folders& folders,
                 const std::string& domain) {
    const Software software = software_of(call);
    const std::string drawn = fmt::format("{:010x}", hive::system_random() >> 24);
    const auto session =
        call.value("session-password").value_or(link.password.empty() ? drawn : link.password);
    return {{"boss", link.address.text()},
            {"domain", domain},
            {"inbound", folders.inbound.string()},
            {"filebox", folders.filebox(link.address).string()},
            {"packet_password", software.has_packet_password ? link.password : std::string{}},
            {"session_password", plain_word(session, "session-password")},
            {"demands_cram", software.offers_cram},
            {"polls", call.has("host")},
            {"port", port_to_listen_at(call)},
            {"host", plain_word(call.value("host").value_or("127.0.0.1"), "host")}};
}

std::vector<ftn::Link> links_of(const Call& call) {
    if (!call.has("link")) {
        if (call.has("host") || call.has("session-password") || call.has("listen")) {
            refuse_usage("--host, --listen and --session-password need a --link");
        }
        return {};
    }
    std::vector<ftn::Link> links;
    for (const auto& text : call.options.at("link")) {
        links.push_back(option_value(ftn::Link::parse(text), "link"));
    }
    return links;
}

Json setup_view(const Call& call) {
    const auto zone = call.has("timezone") ? call.required("timezone") : node::system_zone();
    const auto known_zone = node::find_zone(zone);
    if (!known_zone) {
        refuse_usage(fmt::format("--timezone: \"{}\" is not a zone such as Europe/Berlin", zone));
    }
    auto links = links_of(call);
    if (!call.has("address") && (call.has("link") || call.has("join"))) {
        refuse_usage("--link and --join need this node's --address");
    }
    const Address self = address_from(call.value("address").value_or(Address::local().text()));
    Json view = places_view(call);
    if (!links.empty()) {
        const auto domain =
            domain_among({call.required("address"), call.options.at("link").front()});
        const ftn::Folders folders{call.home / "inbound", call.home / "outbox"};
        view["uplink"] = uplink_view(call, links.front(), folders, domain);
        if (!software_of(call).has_packet_password) {
            links.front().password.clear();
        }
    }
    return render::merged(
        std::move(view),
        {{"address", self.text()},
         {"echo", plain_word(call.value("echo").value_or(node::Settings{}.echo), "echo")},
         {"has_own_echo", call.has("echo")},
         {"zone", self.zone},
         {"point", self.point},
         {"is_point", self.point != 0},
         {"timezone", *known_zone},
         {"joins", call.has("join")},
         {"links", render::json_list(links, [](const ftn::Link& link) {
              return Json{{"link", link.address.text()}, {"password", link.password}};
          })}});
}

void write_binkd_conf(const Path& home, const std::string& text) {
    make_binkd_folders(home);
    write_file(binkd_path(home), text, Keeping::Secret);
}

// The addresses, the domain and the folders are those of the home's config.
void write_binkd_conf_again(const Call& call) {
    for (const char* const option : {"address", "link", "join", "timezone", "echo"}) {
        if (call.has(option)) {
            refuse_usage(
                fmt::format("--binkd-only reads chesshive.conf, and takes no --{}", option));
        }
    }
    if (!call.has("host")) {
        refuse_usage("--binkd-only needs the uplink's --host");
    }
    Home home{call};
    const Address self = home.config.node.links.self;
    const auto& links = home.config.node.links.all;
    if (links.empty() || home.config.folders.bso) {
        refuse("binkd.conf is for a home that has a link and no bso_outbound");
    }
    if (links.front().password.empty() && !call.has("session-password")) {
        refuse_usage("--binkd-only needs the --session-password that the uplink has");
    }
    if (exists(binkd_path(call.home))) {
        refuse(binkd_path(call.home).string() + " exists. Move it away to have it written again");
    }
    const auto domain = domain_among(home.config.mailer);
    const auto aka = [](Address each) { return Json{{"aka", each.text()}}; };
    const Json view =
        render::merged(places_view(call),
                       {{"address", self.text()},
                        {"zone", self.zone},
                        {"akas", render::json_list(home.config.node.links.akas, aka)},
                        {"has_mailer", !home.config.mailer.empty()},
                        {"uplink", uplink_view(call, links.front(), home.config.folders, domain)}});
    make_working_folders(home.config);
    write_binkd_conf(call.home, home.templates.render("sysop/binkd.conf", view));
    print(home.templates.render("sysop/binkd-written.txt", view));
}

void add_recipes(const Call& call, Templates& templates, Json& view) {
    if (call.has("link")) {
        write_binkd_conf(call.home, templates.render("sysop/binkd.conf", view));
        view["recipe"] = mail_recipe(call, templates, view);
    }
    view["door_recipe"] = door_recipe(call, templates);
}

// Its hive goes on, with all that has been played, and others may now join it.
void give_an_address(const Call& call, Home& home) {
    if (call.has("join") || call.has("timezone")) {
        refuse(
            "this home has a hive and a time zone of its own. To join another hive, make a new "
            "home");
    }
    Json view = setup_view(call);
    const Path file = config_path(call.home);
    const std::string text = read_file(file) + home.templates.render("sysop/address.conf", view);
    const Config config = parse_config(text, call.home);
    const auto lock = home.lock();
    make_working_folders(config);
    add_recipes(call, home.templates, view);
    write_file(file, text, Keeping::Secret);
    view.update({{"door_recipe", ""}, {"existed", true}});
    print(home.templates.render("sysop/next-steps.txt", view));
}

// Says whether it has. A home that exists may be given an address if it has none, or a door.
bool add_to_a_home(const Call& call) {
    const bool is_only_for_a_door = call.has("bbs") && !call.has("address") && !call.has("link");
    if (!exists(config_path(call.home)) || !(is_only_for_a_door || call.has("address"))) {
        return false;
    }
    Home home{call};
    if (is_only_for_a_door) {
        print(door_recipe(call, home.templates));
    } else if (!home.config.node.is_on_a_network()) {
        give_an_address(call, home);
    }
    return is_only_for_a_door || !home.config.node.is_on_a_network();
}

// Everything is checked before anything is written, and the config is written last.
void init(const Call& call) {
    if (call.has("binkd-only")) {
        return write_binkd_conf_again(call);
    }
    software_of(call);
    if (add_to_a_home(call)) {
        return;
    }
    Json view = setup_view(call);
    std::optional<hive::Invite> invite;
    if (const auto word = call.value("join")) {
        invite = option_value(hive::Invite::parse(*word), "join");
    }
    Templates templates;
    const std::string text = templates.render("sysop/chesshive.conf", view);
    Config config = parse_config(text, call.home);
    if (invite && invite->arbiter == config.node.links.self) {
        refuse("that invite is from this same address; each node needs an address of its own");
    }
    become_owner_of_home(call.home);
    for (const Path& file :
         {config_path(call.home), database_path(call.home), key_path(call.home)}) {
        if (exists(file)) {
            refuse(fmt::format("{} exists, and init never replaces a home", file.string()));
        }
    }

    make_home_folder(call.home);
    make_working_folders(config);
    add_recipes(call, templates, view);
    // It holds players' keys and mail.
    write_file(database_path(call.home), "", Keeping::Secret);
    write_file(key_path(call.home), node::Keyring{hive::new_seed()}.text(), Keeping::Secret);
    Home home{call, std::move(config), Database::Open::Create};
    invite ? join_hive(home.node, *invite) : found_hive(home.node);
    write_file(config_path(call.home), text, Keeping::Secret);
    view["fingerprint"] = fingerprint(home.keys.newest().public_key());
    print(templates.render("sysop/next-steps.txt", view));
}

void invite(const Call& call) {
    Home home{call};
    if (!home.config.node.is_on_a_network()) {
        refuse(
            "this home is on no network yet. Give it an address with `chesshive init --address`");
    }
    print(ReadTransaction{home.node}.pin().text() + '\n');
}

}  // namespace

Subcommands setup_commands() {
    return {
        {"init",
         "",
         "Make a home for one BBS, for a new hive, or to join a hive",
         {{"address", "ADDRESS", "this node's address; without it, the BBS plays alone"},
          {"link", "ADDRESS[,PASSWORD]", "a system to trade mail with; the first is the uplink"},
          bbs_option,
          {"host", "HOST[:PORT]", "where the uplink's mailer answers; each run then polls it"},
          {"listen", "PORT", "where binkd answers the uplink's own calls"},
          {"echo", "TAG", "the sync echo, which other programs may share"},
          {"session-password", "WORD", "for binkp (default: the packet password)"},
          {"join", "INVITE", "the hive to join; without it, found one"},
          {"timezone", "ZONE", "where the daily limit resets (default: the system's)"},
          {"binkd-only", nullptr, "only write a lost binkd.conf again, in a home that exists"}},
         init},
        {"invite", "", "Print the word that a joining sysop needs", {}, invite}};
}

}  // namespace chesshive::cli
