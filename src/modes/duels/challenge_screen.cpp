// The door's list of players, from which a caller chooses whom to challenge.
#include <fmt/core.h>

#include "base/text.hpp"
#include "door/screens.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/players.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr std::size_t players_per_page = 13;

class ChallengeScreen : public door::Screen {
public:
    // The list stays as it is while they choose, so that each number stays with its player.
    explicit ChallengeScreen(door::Caller& caller)
        : caller_(caller), players_(players_json(caller.read())) {
        std::erase_if(players_, [&](const Json& each) {
            return each["player_name"] == caller.player.name &&
                   each["player_node"] == caller.player.address.text();
        });
    }

    door::Frame draw(const ReadTransaction& state) override {
        door::Frame frame{.hint = caller_.templates.phrase("door.ask.challenge"),
                          .takes_prose = true};
        const auto first = pager_.offer(frame, players_.size(), players_per_page);
        // Letters are no keys here.
        frame.choices = {caller_.way_back('\r')};
        if (players_.size() > players_per_page) {
            frame.choices.push_back({'\t', "next_page", [this] {
                                         pager_.page = pager_.has_more() ? pager_.page + 1 : 0;
                                     }});
        }
        Json rows = Json::array();
        for (auto index = first; index < std::min(players_.size(), first + players_per_page);
             ++index) {
            rows.push_back({{"number", fmt::format("{:>3}", index + 1)},
                            {"line", player_line(state, players_[index])}});
        }
        frame.body = caller_.templates.render("door/challenge.txt",
                                              render::merged(caller_.colours(), {{"rows", rows}}));
        return frame;
    }

    bool press(door::Key key) override { return pager_.press(key); }

    // "5 DAYS" is a pace, and no line's number.
    Verdict enter(const std::string& line) override {
        const auto [first, terms] = cut(line, ' ');
        const auto number =
            ascii_lower(terms).starts_with("day") ? std::nullopt : parse_number<std::size_t>(first);
        if (number && (*number < 1 || *number > players_.size())) {
            caller_.message = caller_.templates.phrase("door.no_such_row");
            return Verdict::Refused;
        }
        const auto field = [&](const char* name) {
            return players_[*number - 1][name].get<std::string>();
        };
        const std::string arguments =
            number ? fmt::format("{}@{} {}", field("player_name"), field("player_node"), terms)
                   : line;
        if (caller_.give_typed("CHALLENGE", {trim(arguments)}).was_refused()) {
            return Verdict::Refused;
        }
        caller_.go_back();
        return Verdict::Taken;
    }

private:
    door::Caller& caller_;
    Json::array_t players_;
    door::Pager pager_;
};

}  // namespace

door::Choice challenge_key(door::Caller& caller) {
    return caller.opening('N', "challenge", [](door::Caller& each) {
        return std::make_shared<ChallengeScreen>(each);
    });
}

}  // namespace chesshive::modes::duels
