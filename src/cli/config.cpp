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

// A setting's text. Each way of reading it throws std::invalid_argument with what is wrong.
struct Value {
    std::string text;
    const Path& home;

    template <class Maybe>
    auto require(Maybe maybe, std::string_view expected) const {
        if (!maybe) {
            throw std::invalid_argument{fmt::format("\"{}\" is not {}", text, expected)};
        }
        return *std::move(maybe);
    }

    std::string where(bool is_right, std::string_view expected) const {
        return require(is_right ? std::optional{text} : std::nullopt, expected);
    }

    Path path() const { return (home / where(!text.empty(), "a path")).lexically_normal(); }

    // Words, which may be quoted. No shell reads them.
    std::vector<std::string> command() const {
        auto arguments = po::split_unix(text, " \t", "'\"", "");
        where(!arguments.empty(), "a command");
        return arguments;
    }

    std::string url() const {
        where((text.starts_with("http://") || text.starts_with("https://")) && is_ascii(text) &&
                  words(text).size() == 1,
              "an address such as https://bbs.example.org/chess");
        return text.substr(0, text.find_last_not_of('/') + 1);
    }

    // A refusal never repeats it.
    std::string secret() const {
        if (text.size() < 16) {
            throw std::invalid_argument{"it needs at least 16 characters"};
        }
        return text;
    }

    int number(int least, int greatest) const {
        const auto number = parse_number<int>(text);
        return require(number >= least && number <= greatest ? number : std::nullopt,
                       fmt::format("a whole number from {} to {}", least, greatest));
    }

    bool flag() const {
        const auto is_one_of = [&](std::initializer_list<std::string_view> spellings) {
            return std::ranges::count(spellings, ascii_lower(text)) > 0;
        };
        const bool yes = is_one_of({"yes", "true", "on", "1"});
        where(yes || is_one_of({"no", "false", "off", "0"}), "yes or no");
        return yes;
    }

    std::string word(std::size_t longest, std::string_view expected) const {
        return where(
            !text.empty() && text.size() <= longest && is_ascii(text) && tidy(text) == text,
            fmt::format("{} of 1 to {} ASCII characters", expected, longest));
    }
};

void add_link(Config& config, const Value& value) {
    const auto link = ftn::Link::parse(value.text);
    if (!link) {
        throw std::invalid_argument{link.error().message};
    }
    if (config.node.links.find(link->address) != nullptr) {
        throw std::invalid_argument{link->address.text() + " is listed twice"};
    }
    config.node.links.all.push_back(*link);
}

ftn::Bso& bso(Config& config) {
    return config.folders.bso ? *config.folders.bso : config.folders.bso.emplace();
}

struct Key {
    std::string_view name;
    std::function<void(Config&, const Value&)> set;
    bool repeats = false;
};

std::vector<Key> keys() {
    using C = Config&;
    using V = const Value&;
    std::vector<Key> all{
        {"address",
         [](C c, V v) {
             c.node.links.self =
                 v.require(Address::parse(v.text), "an address such as 999:1/100.9");
         }},
        {"link", add_link, true},
        {"timezone",
         [](C c, V v) {
             c.node.timezone = v.where(node::is_zone(v.text), "a time zone such as Europe/Berlin");
         }},
        {"echo", [](C c, V v) { c.node.echo = v.word(60, "an echo tag"); }},
        {"robot", [](C c, V v) { c.node.robot = v.word(35, "a name"); }},
        {"charset",
         [](C c, V v) {
             c.node.charset =
                 v.require(ftn::Charset::parse(v.text), "a character set such as CP866");
         }},
        {"inbound", [](C c, V v) { c.folders.inbound = v.path(); }},
        {"outbox", [](C c, V v) { c.folders.outbox = v.path(); }},
        {"bso_outbound", [](C c, V v) { bso(c).folder = v.path(); }},
        {"bso_zone",
         [](C c, V v) { bso(c).zone = static_cast<std::uint16_t>(v.number(1, UINT16_MAX)); }},
        {"bso_flavour",
         [](C c, V v) {
             bso(c).flavour =
                 v.require(ftn::parse_flavour(v.text), "normal, crash, direct, immediate or hold");
         }},
        {"mailer", [](C c, V v) { c.mailer = v.command(); }},
        {"mailer_time_limit", [](C c, V v) { c.mailer_time_limit = Duration{v.number(1, 3600)}; }},
        {"log",
         [](C c, V v) {
             c.log = equal_ignoring_case(v.text, "syslog") ? std::nullopt : std::optional{v.path()};
         }},
        {"replies_per_day", [](C c, V v) { c.node.replies_per_day = v.number(1, 10'000); }},
        {"bulletins", [](C c, V v) { c.site.bulletins = v.path(); }},
        {"web_url", [](C c, V v) { c.node.web_url = v.url(); }},
        {"web_secret", [](C c, V v) { c.web_secret = v.secret(); }},
        {"door_idle_seconds", [](C c, V v) { c.door_idleness = Duration{v.number(1, 86'400)}; }},
        {"eco", [](C c, V v) { c.site.eco = v.path(); }},
        {"site", [](C c, V v) { c.site.folder = v.path(); }},
        {"templates", [](C c, V v) { c.templates = v.path(); }},
        {"open_enrolment", [](C c, V v) { c.node.open_enrolment = v.flag(); }},
        {"allow_self_reply", [](C c, V v) { c.node.rules.allow_self_reply = v.flag(); }},
        {"vote_window_hours",
         [](C c, V v) { c.node.rules.modes["vote_window_hours"] = v.number(1, 8'760); }},
        {"puzzle_file", [](C c, V v) { c.modes.puzzle_file = v.path(); }},
        {"engine", [](C c, V v) { c.modes.engine = {.arguments = v.command(), .folder = v.home}; }},
        {"analysis_seconds", [](C c, V v) { c.modes.analysis_time = Duration{v.number(1, 3600)}; }},
    };
    for (const auto& mode : modes::make_all({})) {
        all.push_back({mode->name(), [name = std::string{mode->name()}](C c, V v) {
                           c.node.rules.modes[name] = v.flag() ? 1 : 0;
                       }});
    }
    for (const auto& rule : hive::numeric_rules) {
        all.push_back({rule.name, [&rule](C c, V v) {
                           c.node.rules.numbers[rule.name] = v.number(1, rule.greatest);
                       }});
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
        std::istringstream stream{trim(line).starts_with(';') ? "" : std::string{line}};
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
    const auto known = keys();
    std::set<std::string> given;
    for (const auto& setting : settings) {
        std::string name = ascii_lower(setting.string_key);
        std::ranges::replace(name, '-', '_');
        const auto key = std::ranges::find(known, name, &Key::name);
        if (key == known.end()) {
            throw std::invalid_argument{
                fmt::format("\"{}\" is not a setting; the nearest is \"{}\"", name,
                            nearest(name, config_keys()).first)};
        }
        if (!given.insert(name).second && !key->repeats) {
            throw std::invalid_argument{name + " is set twice"};
        }
        try {
            key->set(config, {unquoted(setting.value.at(0)), home});
        } catch (const std::invalid_argument& wrong) {
            throw std::invalid_argument{fmt::format("{}: {}", name, wrong.what())};
        }
    }
    if (!given.contains("address")) {
        throw std::invalid_argument{"address is not set"};
    }
}

void check_together(const Config& config) {
    const auto& numbers = config.node.rules.numbers;
    if (config.node.links.find(config.node.links.self) != nullptr) {
        throw std::invalid_argument{"link: this node cannot be a link of its own"};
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
    for (const auto& key : keys()) {
        names.push_back(key.name);
    }
    return names;
}

Config parse_config(std::string_view text, const Path& home) {
    Config config{{},
                  {home / "inbound", home / "outbox", home / "bad", home / "aside"},
                  {home / "site", home / "bulletins"},
                  {},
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
    config.node.modes = modes::make_all(config.modes);
    return config;
}

}  // namespace chesshive::cli
