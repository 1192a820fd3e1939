// The scheduled job, and the sysop's view of how it is going.
#include "cli/home.hpp"
#include "cli/status.hpp"
#include "robot/robot.hpp"

namespace chesshive::cli {
namespace {

ExitCode run(const Call& call) {
    Home home{call};
    const auto lock = home.lock();
    robot::Robot robot{home.templates};
    node::run(home.node, robot);
    if (!call.has("no-publish")) {
        publish(home.node, home.templates, home.config.site);
    }
    return ExitCode::Done;
}

ExitCode status(const Call& call) {
    Home home{call};
    print(describe_status(home));
    return ExitCode::Done;
}

}  // namespace

Commands running_commands() {
    return {{"run",
             "",
             "Toss, answer, keep up, pack and publish: the job for cron",
             {{"no-publish", nullptr, "leave the pages for a later run"}},
             run},
            {"status", "", "Show how the node, its boards and its mail stand", {}, status}};
}

}  // namespace chesshive::cli
