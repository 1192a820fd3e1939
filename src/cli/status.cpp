#include "cli/status.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "node/sync/membership.hpp"
#include "node/sync/repair.hpp"
#include "node/usable_time.hpp"
#include "render/json_building.hpp"

namespace chesshive::cli {
namespace {

using namespace std::chrono_literals;

std::string describe_role(const ReadTransaction& state) {
    const auto arbiter = state.pin().arbiter.text();
    if (state.is_arbiter()) {
        return fmt::format("the arbiter; last advanced {}",
                           ago(state.store.slots.get(store::slot::last_advance), state.now));
    }
    if (is_expelled(state)) {
        return fmt::format("expelled by the arbiter, {}", arbiter);
    }
    if (!state.is_member()) {
        return fmt::format("not admitted; the sysop of {} must run `chesshive admit {}`", arbiter,
                           state.address().text());
    }
    return fmt::format("a member; the arbiter is {}{}", arbiter,
                       has_newest_key_listed(state) ? "" : ", which has yet to admit the new key");
}

struct Stop {
    const char* name;
    const char* text;
};

Stop stop_at(const ReadTransaction& state) {
    constexpr std::array stops{
        Stop{"paused", "It is paused, so no time counts until `chesshive resume`.\n"},
        Stop{"mail-failing", "Its mail is failing, so no time counts until that is mended.\n"},
        Stop{"catching-up",
             "It is catching up after a restore, so it decides nothing and no time counts.\n"}};
    const auto why = standstill(state);
    return why ? stops.at(static_cast<std::size_t>(*why)) : Stop{"running", ""};
}

std::string describe_games(const ReadTransaction& state) {
    std::string text;
    const auto& active_range = state.active_range();
    for (const auto game : state.store.games.not_final({active_range.low, active_range.top})) {
        const auto summary = state.summary(game).value();
        text += fmt::format("  game {:<6} {:<10} {:>10}, {} unsealed\n", game.number,
                            name(summary.status()), counted(summary.plies, "ply"),
                            summary.plies - summary.sealed_plies);
    }
    std::int64_t missing = 0;
    for (const auto& range : state.store.events.missing_seals(active_range.low, INT32_MAX)) {
        missing += range.last.number - range.first.number + 1;
    }
    if (missing > 0) {
        text += fmt::format("  {} yet to come from the arbiter\n", counted(missing, "closed game"));
    }
    for (const auto& [node, count] : state.store.events.waiting_by_node()) {
        text += fmt::format("  {} from {} kept but not counted\n", counted(count, "event"),
                            node.text());
    }
    return text.empty() ? "  none until the charter comes\n" : text;
}

std::string describe_mail(const ReadTransaction& state, const ftn::Folders& folders) {
    auto& mail = state.store.mail;
    std::string text;
    for (const auto& link : state.settings.links.all) {
        text += fmt::format("  link {:<16} heard {}; {} in its outbox\n", link.address.text(),
                            ago(mail.link_heard(link.address), state.now),
                            counted(folders.unsent(link.address).size(), "packet"));
    }
    const auto bad = ftn::finished_files(folders.bad);
    text += fmt::format("  {} to toss, {} to pack, {} set aside, {} bad\n",
                        counted(ftn::finished_files(folders.inbound).size(), "file"),
                        counted(mail.queued(), "message"),
                        counted(ftn::finished_files(folders.aside).size(), "packet"), bad.size());
    for (const auto& path : bad) {
        const std::string file = path.filename();
        text +=
            fmt::format("  warning: bad/{}: {}\n", printable(file),
                        printable(mail.cause_of_rejection(file).value_or("cause not recorded")));
    }
    return text;
}

}  // namespace

std::string ago(std::optional<Time> then, Time now) {
    if (!then) {
        return "never";
    }
    const Duration age = now - *then;
    if (age < 0s) {
        return "at " + format_time(*then);
    }
    if (age < 2h) {
        return fmt::format("{} min ago", age / 1min);
    }
    return age < 48h ? fmt::format("{} h ago", age / 1h) : fmt::format("{} days ago", age / 24h);
}

std::string describe_members(const ReadTransaction& state) {
    std::string text;
    for (const auto& row : member_rows(state)) {
        const bool is_self = row.address == state.address() && !row.heard;
        text += fmt::format("  {:<18} {:<10} {:<24}  {}\n", row.address.text(), row.role,
                            row.key ? fingerprint(*row.key) : "no key",
                            is_self ? "this node" : "heard " + ago(row.heard, state.now));
        const auto heard = row.is_listed ? state.store.peers.report(row.address) : std::nullopt;
        for (const auto game :
             heard ? differing_boards(state, heard->report) : std::vector<GameId>{}) {
            text += fmt::format("    its last report differs in game {}\n", game.number);
        }
    }
    return text.empty() ? "  none until the charter comes\n" : text;
}

Json status_json(Home& home) {
    const Json problems = render::json_list(examine(home), [](const node::Finding& each) {
        return Json{{"fault", printable(each.fault)}, {"remedy", printable(each.remedy)}};
    });
    const ReadTransaction state{home.node};
    const auto& folders = home.config.folders;
    Json links = Json::array();
    for (const auto& link : state.settings.links.all) {
        const auto heard = state.store.mail.link_heard(link.address);
        links.push_back({{"address", link.address.text()},
                         {"heard", heard ? Json(format_time(*heard)) : Json()},
                         {"unsent", folders.unsent(link.address).size()}});
    }
    const char* const outsider = is_expelled(state) ? "expelled" : "applicant";
    const char* const insider = state.is_arbiter() ? "arbiter" : "member";
    return {{"node", state.address().text()},
            {"address", state.settings.links.self.text()},
            {"hive", state.pin().hive.text()},
            {"role", state.is_member() ? insider : outsider},
            {"arbiter", state.pin().arbiter.text()},
            {"time", stop_at(state).name},
            {"links", std::move(links)},
            {"to_toss", ftn::finished_files(folders.inbound).size()},
            {"to_pack", state.store.mail.queued()},
            {"aside", ftn::finished_files(folders.aside).size()},
            {"bad", ftn::finished_files(folders.bad).size()},
            {"problems", problems}};
}

std::string describe_status(Home& home) {
    const auto problems = examine(home).size();
    const ReadTransaction state{home.node};
    const Address present = state.settings.links.self;
    std::string text = fmt::format(
        "Node {} of hive {}, with the key {}\n{}It is {}.\n{}\nGames not yet "
        "final\n{}\nMembers\n{}\nMail\n{}",
        home.node.address().text(), state.pin().hive.text(),
        fingerprint(home.keys.newest().public_key()),
        present == state.address() ? "" : fmt::format("It has moved to {}.\n", present.text()),
        describe_role(state), stop_at(state).text, describe_games(state), describe_members(state),
        describe_mail(state, home.config.folders));
    const auto notices = home.store.notifications.all_due(store::Channel::Answer);
    const auto formatter = home.formatter(state);
    text += notices.empty() ? "" : "\nNotices for local players\n";
    for (const auto& notice : notices) {
        text += wrap(fmt::format("  {}: {}\n", state.masks().name_of(notice.player),
                                 formatter.word(notice.what)),
                     79);
    }
    return problems == 0 ? text
                         : fmt::format("{}\n`chesshive doctor` finds {}.\n", text,
                                       counted(problems, "problem"));
}

}  // namespace chesshive::cli
