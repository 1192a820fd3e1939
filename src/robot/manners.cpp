#include "robot/manners.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::robot {
namespace {

// As fold_case_and_spacing leaves them.
constexpr std::array robot_names{
    "areafix", "areamgr",  "allfix", "filefix", "filemgr",   "raid",     "ping",       "pong",
    "trace",   "sbbsecho", "hpt",    "htick",   "crashmail", "fastecho", "squish",     "netmgr",
    "rntrack", "ftrack",   "itrack", "mailer",  "tosser",    "binkd",    "postmaster", "chesshive",
    "noreply", "no-reply", "mbfido", "fmail",   "gecho"};
constexpr std::array robot_words{"robot",  "daemon",  "mailer-daemon", "tracker",
                                 "bounce", "areafix", "autoreply"};
constexpr std::array bounce_subjects{
    "undeliver",     "returned mail", "returned message", "bounce",         "mail delivery",
    "delivery stat", "delivery fail", "failure notice",   "non-deliver",    "return receipt",
    "read receipt",  "auto-reply",    "autoreply",        "automatic repl", "out of office",
    "auto:",         "unroutable",    "message returned", "message bounced"};

bool is_robot(std::string_view name, std::string_view own_name) {
    const std::string folded = fold_case_and_spacing(cut(name, '@').first);
    const std::string lower = ascii_lower(cut(name, '@').first);
    const auto parts = words(lower);
    // Robots put their own kind last: "Netmail Tracker".
    return folded == fold_case_and_spacing(own_name) ||
           std::ranges::count(robot_names, folded) > 0 ||
           (!parts.empty() && std::ranges::count(robot_words, parts.back()) > 0);
}

}  // namespace

std::optional<std::string_view> kind_of_automatic_mail(const ftn::Message& message,
                                                       std::string_view own_name) {
    if (is_robot(message.from, own_name)) {
        return "a robot's mail";
    }
    if (message.is_automatic) {
        return "a receipt or a robot's mail";
    }
    const std::string subject = ascii_lower(message.subject);
    const auto start = std::min(subject.find_first_not_of(" [(*"), subject.size());
    const bool is_bounce = std::ranges::any_of(bounce_subjects, [&](const char* mark) {
        return std::string_view{subject}.substr(start).starts_with(mark);
    });
    return is_bounce ? std::optional<std::string_view>{"a bounce"} : std::nullopt;
}

}  // namespace chesshive::robot
