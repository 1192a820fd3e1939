#include "cli/doctor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/process.hpp"
#include "base/text.hpp"
#include "cli/status.hpp"
#include "node/membership.hpp"
#include "node/upkeep.hpp"

namespace chesshive::cli {
namespace {

namespace fs = std::filesystem;
namespace slot = store::slot;
using namespace std::chrono_literals;

// A packet's name is its serial, which is the time at which it was packed or a little later.
Time packed_at(const Path& file) {
    const auto written =
        std::chrono::floor<Duration>(std::chrono::file_clock::to_sys(fs::last_write_time(file)));
    const auto serial = parse_number<std::uint32_t>(file.stem().string(), 16);
    return serial && file.extension() == ".pkt" ? Time{Duration{*serial}} : written;
}

class Doctor {
public:
    explicit Doctor(Home& home) : home_(home), config_(home.config), state_(home.node) {}

    std::vector<Finding> examine() {
        check_permissions();
        check_programs();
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

    void check_permissions() {
        const Path& home = home_.folder;
        for (const Path& file :
             {key_path(home), config_path(home), database_path(home), home / "binkd.conf"}) {
            const auto shared = file == key_path(home) ? fs::perms::group_all : fs::perms::none;
            if (exists(file) && (status(file).permissions() & (shared | fs::perms::others_all)) !=
                                    fs::perms::none) {
                find(fmt::format("The permissions of {} let others read its secrets.",
                                 file.string()),
                     "Run: chmod 600 " + file.string());
            }
        }
        const auto& folders = config_.folders;
        for (const Path& path : {home, folders.inbound, folders.bad, config_.site.folder,
                                 folders.bso ? folders.bso->folder : folders.outbox}) {
            if (!is_directory(path)) {
                find(fmt::format("The folder {} is missing.", path.string()),
                     "Make it, or correct its path in chesshive.conf.");
            } else if (::access(path.c_str(), R_OK | W_OK | X_OK) != 0 ||
                       (status(path).permissions() & fs::perms::owner_write) == fs::perms::none) {
                find(fmt::format("This user lacks permission to write in {}.", path.string()),
                     "Give it to the user that cron runs ChessHive as, with chown and chmod.");
            }
        }
    }

    void check_programs() {
        if (!config_.mailer.empty() && !find_program(config_.mailer.front(), home_.folder)) {
            find(fmt::format("The mailer, {}, is not installed.", config_.mailer.front()),
                 "Install it (apt install binkd), or correct the mailer line in chesshive.conf.");
        }
        for (const auto& mode : config_.node.modes) {
            if (const auto* const administered =
                    dynamic_cast<const commands::Administered*>(mode.get())) {
                std::ranges::move(administered->examine(), std::back_inserter(findings_));
            }
        }
    }

    void check_schedule() {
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
                state_.now - packed_at(unsent.front()) > (is_uplink ? 3h : 48h)) {
                find(fmt::format("The outbox is stuck: mail for {} was packed {}.",
                                 link.address.text(), ago(packed_at(unsent.front()), state_.now)),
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
        }
    }

    void check_kept_mail() {
        for (const auto& file : ftn::finished_files(config_.folders.bad)) {
            find(fmt::format("{} was refused: {}.", file.string(),
                             home_.store.mail.cause_of_rejection(file.filename().string())
                                 .value_or("the cause is not recorded")),
                 "Mend the cause and run `chesshive retoss`, or delete the file.");
        }
        if (!ftn::finished_files(home_.folder / "binkd/insecure").empty()) {
            find("Mail has come with no session password, and lies in binkd/insecure.",
                 "Check that the uplink's mailer lists this node, under the same domain.");
        }
    }

    void check_membership() {
        const std::string self = home_.node.address().text();
        if (!has_newest_key_listed(state_)) {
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
    const node::State state_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> examine(Home& home) {
    return Doctor{home}.examine();
}

}  // namespace chesshive::cli
