// Finds the usual mistakes in a node's set-up, and says how to mend each.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "base/access.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "cli/privacy.hpp"
#include "cli/status.hpp"
#include "node/sync/membership.hpp"
#include "node/sync/upkeep.hpp"
#include "tosser/message.hpp"

namespace chesshive::cli {
namespace {

namespace fs = std::filesystem;
namespace slot = store::slot;
using node::Finding;
using namespace std::chrono_literals;

// A packet's name is its serial: when it was packed, unless the clock has once been far ahead.
Time packed_at(const Path& file, Time now) {
    const auto written =
        std::chrono::floor<Duration>(std::chrono::file_clock::to_sys(fs::last_write_time(file)));
    const auto serial = parse_number<std::uint32_t>(file.stem().string(), 16);
    return serial && file.extension() == ".pkt" && Time{Duration{*serial}} < now + 1h
               ? Time{Duration{*serial}}
               : written;
}

// The files in a sysop's folder of templates that have no effect.
std::vector<std::string> unread_overrides(const Templates& templates) {
    const auto built_in = Templates{}.files_in("");
    auto own = templates.files_in("");
    std::erase_if(own, [&](const std::string& name) {
        const bool is_hidden = name.starts_with('.') || name.find("/.") != std::string::npos;
        return is_hidden || !exists(templates.overrides() / name);
    });
    std::string texts;
    for (const auto& name : own) {
        texts += templates.file(name);
    }
    const auto is_built_in = [&](const std::string& name) {
        return std::ranges::binary_search(built_in, name);
    };
    const auto is_mentioned = [&](const std::string& name) {
        return texts.find(name) != std::string::npos;
    };
    std::erase_if(own, [&](const std::string& name) {
        if (constexpr std::string_view assets = "site/assets/"; name.starts_with(assets)) {
            // A script needs a page that loads it, and gives way to the bundle of its name.
            // One that calls `chesshive.define` has no loader to run it.
            const std::string rest = name.substr(assets.size());
            return !name.ends_with(".js") ||
                   (is_mentioned("assets/" + rest) && !is_built_in("site/scripts/" + rest) &&
                    templates.file(name).find("chesshive.define(") == std::string::npos);
        }
        const bool is_added = name.starts_with("bulletins/") || name.starts_with("site/scripts/") ||
                              name.starts_with("site/script-phrases/") ||
                              (name.starts_with("live/") && name.ends_with(".css"));
        // Phrases are overridden in phrases.txt alone.
        return is_added || is_mentioned(name) ||
               (is_built_in(name) && !name.starts_with("phrases/"));
    });
    return own;
}

class Doctor {
public:
    explicit Doctor(Home& home) : home_(home), config_(home.config), state_(home.node) {}

    std::vector<Finding> examine() {
        check_last_run();
        check_privacy();
        check_permissions();
        check_programs();
        check_overrides();
        check_binkd();
        check_schedule();
        check_clock();
        check_links();
        check_kept_mail();
        check_membership();
        return std::move(findings_);
    }

private:
    void find(std::string fault, std::string remedy) {
        findings_.push_back({std::move(fault), std::move(remedy)});
    }

    Duration since(store::Slot<Time> slot) const {
        return state_.now - home_.store.slots.get(slot).value_or(state_.now);
    }

    void check_last_run() {
        for (const auto& [subject, text] : home_.store.problems.all()) {
            find(fmt::format("At the last run: {}.", text),
                 "Mend that; the next run then clears this.");
        }
    }

    void check_writable(const Path& path) {
        if (::access(path.c_str(), R_OK | W_OK) != 0 ||
            (status(path).permissions() & fs::perms::owner_write) == fs::perms::none) {
            find(fmt::format("This user lacks permission to write in {}.", path.string()),
                 "Give it to the user that cron runs ChessHive as, with chown and chmod.");
        }
    }

    // What is left open was made so by the sysop, or is another user's.
    void check_privacy() {
        auto places = private_places(home_.folder, config_);
        if (const auto& bso = config_.folders.bso;
            bso && std::ranges::count(places, bso->folder) == 0) {
            places.push_back(bso->folder);
        }
        for (const Path& place : places) {
            std::error_code absent;
            const auto found = status(place, absent);
            const auto shared = place == key_path(home_.folder)
                                    ? fs::perms::group_all | fs::perms::others_all
                                    : fs::perms::others_all;
            // The mailer chooses the permissions of what it delivers.
            const bool is_open = place == config_.folders.inbound
                                     ? (found.permissions() & shared) != fs::perms::none
                                     : exposes_mail(place);
            if (is_regular_file(found) && (found.permissions() & shared) != fs::perms::none) {
                find(fmt::format("The permissions of {} let others read its secrets.",
                                 place.string()),
                     "Run: chmod 600 " + place.string());
            } else if (is_directory(found) && is_open) {
                find(fmt::format("Every user of this machine can read the mail in {}.",
                                 place.string()),
                     "Give it a group that has only ChessHive's and the mailer's users, and run: "
                     "chmod 2770 " +
                         place.string());
            }
        }
    }

    void check_permissions() {
        const Path& home = home_.folder;
        const auto& folders = config_.folders;
        for (const Path& path : {home, folders.inbound, folders.bad, config_.site.folder,
                                 folders.bso ? folders.bso->folder : folders.outbox}) {
            if (!is_directory(path)) {
                find(fmt::format("The folder {} is missing.", path.string()),
                     "Make it, or correct its path in chesshive.conf.");
            } else {
                check_writable(path);
            }
        }
        // These are made when they are needed.
        for (const Path& path : {folders.aside, config_.site.bulletins, config_.log.value_or("")}) {
            if (exists(path)) {
                check_writable(path);
            }
        }
    }

    void check_programs() {
        if (!config_.mailer.empty() && !find_program(config_.mailer.front(), home_.folder)) {
            find(fmt::format("The mailer, {}, is not installed.", config_.mailer.front()),
                 "Install it (apt install binkd), or correct the mailer line in chesshive.conf.");
        }
        for (const auto& mode : config_.node.modes) {
            std::ranges::move(mode->check_settings(), std::back_inserter(findings_));
        }
    }

    void check_overrides() {
        for (const auto& name : unread_overrides(home_.templates)) {
            find(fmt::format("Nothing reads {}.", (config_.templates / name).string()),
                 "Give it the name of a built-in template, or delete it. See docs/templates.md.");
        }
    }

    // It does not follow a home that is moved, or a node that is.
    void check_binkd() {
        const Path file = binkd_path(home_.folder);
        const std::string text = exists(file) && !config_.folders.bso ? read_file(file) : "";
        std::vector<Address> presented;
        for (const auto line : split(text, '\n')) {
            const auto [key, value] = cut(trim(line), ' ');
            std::string path;
            std::istringstream{std::string{value}} >> std::quoted(path);
            if (std::error_code absent;
                key == "inbound" &&
                !equivalent(home_.folder / path, config_.folders.inbound, absent) &&
                exists(config_.folders.inbound)) {
                find(fmt::format("binkd.conf delivers to {}, but the inbound is {}.", path,
                                 config_.folders.inbound.string()),
                     "If the home was moved, correct every path in binkd.conf, and in the cron "
                     "job.");
            }
            for (const auto word :
                 key == "address" ? words(value) : std::vector<std::string_view>{}) {
                presented.push_back(Address::parse(word).value_or(Address{}));
            }
        }
        auto wanted = config_.node.links.akas;
        wanted.push_back(config_.node.links.self);
        for (const Address own : wanted) {
            if (!presented.empty() && std::ranges::count(presented, own) == 0) {
                find(fmt::format("binkd.conf does not give the uplink this node's address {}.",
                                 own.text()),
                     "Add it to the address line, or delete that file and run `chesshive init "
                     "--binkd-only`.");
            }
        }
    }

    void check_schedule() {
        if (home_.store.slots.get(slot::paused) == true) {
            find("The node is paused, so no clock or deadline runs.",
                 "When the outage is over, run `chesshive resume`.");
        }
        const bool has_run = home_.store.slots.get(slot::last_tick).has_value();
        if (has_run ? since(slot::last_tick) > 2 * node::tick_interval : since(slot::made) > 1h) {
            find(has_run ? "No run has been made for hours." : "No run has ever been made.",
                 fmt::format("Have cron or a systemd timer start `chesshive --home {} run` every "
                             "five minutes.",
                             home_.folder.string()));
        }
    }

    // Mail is slow, so others' stamps may be days old, but they should never be new.
    void check_clock() {
        std::vector<Duration> leads;
        for (const auto& peer : home_.store.peers.all()) {
            leads.push_back(peer.clock_lead);
        }
        std::ranges::sort(leads);
        const auto lead = leads.empty() ? 0s : leads[leads.size() / 2];
        const char* const remedy =
            "Check the date, and keep it by NTP: the earlier stamp wins a race.";
        if (std::min(since(slot::last_tick), since(slot::made)) < -15min) {
            find("The clock is earlier than it was at a previous run.", remedy);
        } else if (lead > 15min) {
            find(fmt::format("The clock is {} minutes behind other members' stamps.", lead / 1min),
                 remedy);
        } else if (lead < -7 * 24h) {
            find(fmt::format("The clock is {} days ahead of other members' stamps.", -lead / 24h),
                 remedy);
        }
    }

    void check_links() {
        const auto& links = config_.node.links.all;
        for (const auto& link : links) {
            const auto unsent = config_.folders.unsent(link.address);
            const bool is_uplink = &link == links.data();
            if (!unsent.empty() &&
                state_.now - packed_at(unsent.front(), state_.now) > (is_uplink ? 3h : 48h)) {
                find(fmt::format("The outbox is stuck: mail for {} was packed {}.",
                                 link.address.text(),
                                 ago(packed_at(unsent.front(), state_.now), state_.now)),
                     config_.mailer.empty()
                         ? "Set mailer in chesshive.conf, or have your own mailer send that folder."
                         : "Read the mailer's log, and check the host and the session password.");
            }
        }
        if (links.empty()) {
            return;
        }
        // Syncs come several times a day, unless this node is alone in its hive.
        const bool is_alone = state_.is_arbiter() && state_.charter()->members.size() == 1;
        const auto heard = home_.store.mail.link_heard(links.front().address);
        if ((heard ? state_.now - *heard : since(slot::made)) > (is_alone ? 7 * 24h : 48h)) {
            find(fmt::format("The uplink, {}, is silent: it was last heard {}.",
                             links.front().address.text(), ago(heard, state_.now)),
                 fmt::format("Ask its sysop to send this node the echo {} and its netmail, and "
                             "check that the mailer delivers to {}.",
                             config_.node.echo, config_.folders.inbound.string()));
        } else if (!is_alone &&
                   std::min(state_.now - home_.store.peers.last_heard(), since(slot::made)) > 48h) {
            find(
                "Mail comes from the uplink, but for days none from the hive.",
                fmt::format(
                    "Ask its sysop to link this node to the echo {}, and that echo to the network.",
                    config_.node.echo));
        }
        if (const auto other = home_.store.slots.get(slot::other_hive_heard);
            is_alone && other && state_.now - *other < 7 * 24h) {
            find(fmt::format("Another hive plays in {}, and this node is alone in one of its own.",
                             config_.node.echo),
                 "To join it, ask one of its sysops for `chesshive invite`, and make a new home "
                 "with `init --join`. To stay apart, set another echo.");
        }
    }

    void check_letters() {
        for (const auto& file : ftn::finished_files(config_.folders.aside)) {
            if (::access(file.c_str(), R_OK) != 0) {
                check_writable(file);
                continue;
            }
            const auto packet = ftn::read_packet(read_file(file));
            for (const auto& packed :
                 packet ? packet->messages : std::vector<ftn::PackedMessage>{}) {
                const auto message = read_message(packed, packet->header, config_.node.charset);
                if (!message.area && config_.node.links.is_own(message.recipient)) {
                    find(fmt::format("Netmail from {} at {} to {} waits.", message.from,
                                     message.author.text(), message.to),
                         fmt::format("Read it with `chesshive inspect {}`, and then move or delete "
                                     "that file.",
                                     file.string()));
                }
            }
        }
    }

    void check_kept_mail() {
        for (const auto& file : ftn::finished_files(config_.folders.bad)) {
            find(fmt::format("{} was refused: {}.", file.string(),
                             home_.store.mail.cause_of_rejection(file.filename().string())
                                 .value_or("the cause is not recorded")),
                 "Mend the cause and run `chesshive retoss`, or delete the file.");
        }
        check_letters();
        if (!ftn::finished_files(home_.folder / "binkd/insecure").empty()) {
            find("Mail has come with no session password, and lies in binkd/insecure.",
                 "Check that the uplink's mailer lists this node, under the same domain.");
        }
    }

    void check_membership() {
        const std::string self = home_.node.address().text();
        if (is_expelled(state_)) {
            find("This node has been expelled, so its players' moves do not count.",
                 fmt::format("Ask the sysop of {} why. `chesshive admit {}` there undoes it.",
                             state_.pin().arbiter.text(), self));
        } else if (!has_newest_key_listed(state_)) {
            find("This node's key is not admitted yet.",
                 fmt::format("Tell the sysop of {} the fingerprint {}, and ask them to run "
                             "`chesshive admit {}`.",
                             state_.pin().arbiter.text(),
                             fingerprint(home_.keys.newest().public_key()), self));
        } else if (state_.is_arbiter() && since(slot::last_advance) > 7 * 24h) {
            find("Nothing has been sealed for a week.",
                 "See in `chesshive members` who is silent, and expel those who have left.");
        }
        for (const auto& each :
             state_.is_arbiter() ? applicants(state_) : std::vector<store::Applicant>{}) {
            if (state_.now - each.heard_at < 7 * 24h) {
                find(fmt::format("{} asks to be admitted, with the key {}.", each.node.text(),
                                 fingerprint(each.key)),
                     fmt::format("If its sysop confirms that key, run `chesshive admit {}`.",
                                 each.node.text()));
            }
        }
    }

    Home& home_;
    const Config& config_;
    const ReadTransaction state_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<node::Finding> examine(Home& home) {
    return Doctor{home}.examine();
}

}  // namespace chesshive::cli
