// The commands that concern a player rather than a game.
#include "base/text.hpp"
#include "commands/own_verbs.hpp"
#include "node/sign_in.hpp"
#include "render/player_views.hpp"

namespace chesshive::commands {
namespace {

constexpr int places = 10;

struct ShowCareer : Bare<ShowCareer> {
    void tell(Reply& reply) const {
        const auto career =
            reply.state.store.careers.of(reply.player.key(), utc_day(reply.state.now));
        reply.say_template("text/career.txt",
                           career ? career_view(reply.templates, *career) : render::View{});
    }
};

struct ShowLeaders {
    // "TOP 10" is understood, though the number is not heeded.
    static std::optional<ShowLeaders> read(Sentence sentence) {
        const bool fits = sentence.arguments.empty() || parse_number<int>(sentence.arguments);
        return fits ? std::optional{ShowLeaders{}} : std::nullopt;
    }

    void tell(Reply& reply) const {
        const auto boards = reply.state.leaderboards(places);
        reply.say_template("text/leaderboards.txt", leaderboards_view(reply.templates, boards));
    }
};

// The headers that steer a reply through a gateway are the sender's to choose, so a forger could
// have the link sent to themselves.
struct LogIn : Bare<LogIn> {
    hive::Outcome carry_out(node::Update& update, const node::Actor& actor) const {
        const auto address = web_address(update);
        if (actor.contact.gateway || !address) {
            return hive::Deed{address ? "robot.login_gated" : "robot.no_web"};
        }
        const auto path = issue_link(update, actor.player, std::chrono::days{2});
        return hive::Deed{"mail/login.txt", {{"link", *address + path}}};
    }
};

struct ShowHelp {
    static std::optional<ShowHelp> read(Sentence sentence) {
        return words(sentence.arguments).size() < 2 ? std::optional{ShowHelp{}} : std::nullopt;
    }

    void tell(Reply& reply) const {
        reply.say_template("mail/help.txt", render::rules_view(reply.state));
    }
};

}  // namespace

Verbs player_verbs() {
    return {verb_for<ShowCareer>({"STATS"}), verb_for<ShowLeaders>({"TOP"}),
            verb_for<LogIn>({"LOGIN"}), verb_for<ShowHelp>({.word = "HELP", .needs_no_key = true})};
}

}  // namespace chesshive::commands
