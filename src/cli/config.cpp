#include "cli/config.hpp"

#include <set>
#include <sstream>

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "base/failure.hpp"
#include "node/local_time.hpp"

namespace chesshive::cli {
namespace {

namespace po = boost::program_options;

using node::Setting;
using Value = const node::SettingValue&;

void add_link(Config& config, Value value) {
    const auto link = ftn::Link::parse(value.text);
    if (!link) {
        throw std::invalid_argument{link.error().message};
    }
    if (config.node.links.find(link->address) != nullptr) {
        throw std::invalid_argument{link->address.text() + " is listed twice"};
    }
    config.node.links.all.push_back(*link);
}

Address address_in(Value value) {
    return value.require(Address::parse_numeric(value.text), "an address such as 999:1/100.9");
}

std::string name_in(Value value) {
    std::string name = tidy(value.text);
    value.where(!name.empty() && count_characters(name) <= 60, "a name of at most 60 characters");
    return name;
}

ftn::Bso& bso(Config& config) {
    return config.folders.bso ? *config.folders.bso : config.folders.bso.emplace();
}

std::vector<Setting> mail_settings(Config& c) {
    return {
        {"link", [&](Value v) { add_link(c, v); }, true},
        {"echo", [&](Value v) { c.node.echo = v.word(60, "an echo tag"); }},
        {"robot", [&](Value v) { c.node.robot = v.word(35, "a name"); }},
        {"news_echo", [&](Value v) { c.node.news_echo = v.word(60, "an echo tag"); }},
        {"news_period",
         [&](Value v) {
             const std::string period = ascii_lower(v.text);
             v.where(period == "daily" || period == "weekly", "daily or weekly");
             c.node.is_news_daily = period == "daily";
         }},
        {"charset",
         [&](Value v) {
             c.node.charset =
                 v.require(ftn::Charset::parse(v.text), "a character set such as CP866");
         }},
        {"inbound", [&](Value v) { c.folders.inbound = v.path(); }},
        {"outbox", [&](Value v) { c.folders.outbox = v.path(); }},
        {"bso_outbound", [&](Value v) { bso(c).folder = v.path(); }},
        {"bso_zone",
         [&](Value v) { bso(c).zone = static_cast<std::uint16_t>(v.number(1, UINT16_MAX)); }},
        {"bso_flavour",
         [&](Value v) {
             bso(c).flavour =
                 v.require(ftn::parse_flavour(v.text), "normal, crash, direct, immediate or hold");
         }},
        {"mailer", [&](Value v) { c.mailer = v.command(); }},
        {"mailer_time_limit", [&](Value v) { c.mailer_time_limit = Duration{v.number(1, 3600)}; }},
        {"run_soon_seconds", [&](Value v) { c.run_soon_interval = Duration{v.number(0, 3600)}; }},
        {"replies_per_day", [&](Value v) { c.node.replies_per_day = v.number(1, 10'000); }},
    };
}

std::vector<Setting> node_settings(Config& c) {
    return {
        {"address", [&](Value v) { c.node.links.self = address_in(v); }},
        {"aka", [&](Value v) { c.node.links.akas.push_back(address_in(v)); }, true},
        {"former_address", [&](Value v) { c.node.links.former.push_back(address_in(v)); }, true},
        {"bbs_address",
         [&](Value v) {
             c.node.bbs = v.require(Address::parse_numeric(v.text), "an address such as 999:1/100");
         }},
        {"bbs_name", [&](Value v) { c.node.bbs_name = name_in(v); }},
        {"sysop_name", [&](Value v) { c.node.sysop_name = name_in(v); }},
        {"timezone",
         [&](Value v) {
             c.node.timezone =
                 v.require(node::find_zone(v.text), "a time zone such as Europe/Berlin");
         }},
        {"log",
         [&](Value v) {
             c.log = equal_ignoring_case(v.text, "syslog") ? std::nullopt : std::optional{v.path()};
         }},
        {"bulletins", [&](Value v) { c.site.bulletins = v.path(); }},
        {"web_url", [&](Value v) { c.node.web_url = v.url(); }},
        {"web_secret", [&](Value v) { c.web_secret = v.secret(); }},
        {"host_secret", [&](Value v) { c.host_secret = v.secret(); }},
        {"door_idle_seconds", [&](Value v) { c.door_idleness = Duration{v.number(1, 86'400)}; }},
        {"eco", [&](Value v) { c.site.eco = v.path(); }},
        {"site", [&](Value v) { c.site.folder = v.path(); }},
        {"templates", [&](Value v) { c.templates = v.path(); }},
    };
}

std::vector<Setting> hive_settings(Config& c) {
    std::vector<Setting> all{
        {"open_enrolment", [&](Value v) { c.node.open_enrolment = v.flag(); }},
        {"allow_self_reply", [&](Value v) { c.node.rules.allow_self_reply = v.flag(); }},
        {hive::Rules::free_wait_name,
         [&](Value v) { c.node.rules.modes[hive::Rules::free_wait_name] = v.number(0, 8'760); }},
    };
    for (const auto& rule : hive::numeric_rules) {
        all.push_back({rule.name, [&](Value v) {
                           c.node.rules.numbers[rule.name] = v.number(1, rule.greatest);
                       }});
    }
    for (const auto& mode : c.node.modes) {
        all.push_back({mode->name(), [&](Value v) {
                           c.node.rules.modes[std::string{mode->name()}] = v.flag() ? 1 : 0;
                       }});
        std::ranges::move(mode->settings(c.node.rules), std::back_inserter(all));
    }
    return all;
}

std::vector<Setting> settings_of(Config& config) {
    std::vector<Setting> all;
    for (const auto group : {node_settings, mail_settings, hive_settings}) {
        std::ranges::move(group(config), std::back_inserter(all));
    }
    return all;
}

std::string unquoted(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.front() == text.back() &&
                           (text.front() == '"' || text.front() == '\'') &&
                           text.find(text.front(), 1) == text.size() - 1;
    return std::string{is_quoted ? text.substr(1, text.size() - 2) : text};
}

// The library would quote a line that it cannot read, and the line may hold a password.
std::vector<po::option> read_lines(std::string_view text) {
    std::string plain{without_byte_order_mark(text)};
    // A line that was copied from a web page may hold no-break spaces.
    for (const auto& [from, to] : {std::pair{"\r\n", "\n"}, {"\r", "\n"}, {"\u00A0", " "}}) {
        boost::replace_all(plain, from, to);
    }
    std::vector<po::option> settings;
    int number = 0;
    for (const auto line : split(plain, '\n')) {
        ++number;
        if (trim(line).empty() || trim(line).starts_with(';') || trim(line).starts_with('#')) {
            continue;
        }
        std::istringstream stream{std::string{line}};
        try {
            const auto found = po::parse_config_file(stream, {}, true).options;
            settings.insert(settings.end(), found.begin(), found.end());
        } catch (const po::error&) {
            throw std::invalid_argument{
                fmt::format("line {} is not of the form key = value", number)};
        }
    }
    return settings;
}

void apply(const std::vector<po::option>& settings, const Path& home, Config& config) {
    const auto known = settings_of(config);
    std::set<std::string> given;
    for (const auto& setting : settings) {
        std::string name = ascii_lower(setting.string_key);
        std::ranges::replace(name, '-', '_');
        const auto key = std::ranges::find(known, name, &Setting::key);
        if (key == known.end()) {
            throw std::invalid_argument{
                fmt::format("\"{}\" is not a setting; the nearest is \"{}\"", name,
                            nearest(name, config_keys()).first)};
        }
        if (!given.insert(name).second && !key->repeats) {
            throw std::invalid_argument{name + " is set twice"};
        }
        try {
            key->set({unquoted(setting.value.at(0)), home});
        } catch (const std::invalid_argument& wrong) {
            throw std::invalid_argument{fmt::format("{}: {}", name, wrong.what())};
        }
    }
    if (!given.contains("address") && (given.contains("link") || given.contains("aka"))) {
        throw std::invalid_argument{"address is not set"};
    }
}

void check_together(const Config& config) {
    const auto& numbers = config.node.rules.numbers;
    const auto& links = config.node.links;
    for (const Address own : links.own()) {
        if (links.find(own) != nullptr) {
            throw std::invalid_argument{"link: this node cannot be a link of its own"};
        }
        if (std::ranges::count(links.own(), own) > 1) {
            throw std::invalid_argument{own.text() +
                                        " is listed twice among this node's addresses"};
        }
    }
    if (config.node.bbs && links.is_own(*config.node.bbs) && config.node.bbs->point != 0) {
        throw std::invalid_argument{
            "bbs_address: players at this node's own point count at its boss"};
    }
    if (config.node.news_echo && equal_ignoring_case(*config.node.news_echo, config.node.echo)) {
        throw std::invalid_argument{"news_echo: it must not be the sync echo"};
    }
    if (config.host_secret && config.host_secret == config.web_secret) {
        throw std::invalid_argument{"host_secret: it must differ from web_secret"};
    }
    if (config.folders.bso && config.folders.bso->folder.empty()) {
        throw std::invalid_argument{"bso_outbound: it is not set, though another bso_ key is"};
    }
    if (numbers.contains("max_active_games") &&
        numbers.at("max_active_games") < config.node.rules.applied_to({}).min_active_games) {
        throw std::invalid_argument{"max_active_games: it is less than min_active_games"};
    }
}

}  // namespace

std::vector<std::string_view> config_keys() {
    std::vector<std::string_view> names;
    Config config{{.modes = modes::make_all()}};
    for (const auto& setting : settings_of(config)) {
        names.push_back(setting.key);
    }
    return names;
}

Config parse_config(std::string_view text, const Path& home) {
    Config config{{.links = {Address::local()}, .modes = modes::make_all()},
                  {home / "inbound", home / "outbox", home / "bad", home / "aside"},
                  {home / "site", home / "bulletins"},
                  home / "templates",
                  home / "chesshive.log"};
    try {
        apply(read_lines(text), home, config);
        check_together(config);
    } catch (const std::invalid_argument& wrong) {
        throw Failure{ExitCode::Config,
                      fmt::format("{}: {}", config_path(home).string(), wrong.what())};
    }
    if (config.folders.bso && config.folders.bso->zone == 0) {
        config.folders.bso->zone = config.node.links.self.zone;
    }
    return config;
}

}  // namespace chesshive::cli
