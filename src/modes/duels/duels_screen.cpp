// The caller's duels, the challenges that they may accept, and a new one of their own.
#include <fmt/core.h>

#include "base/text.hpp"
#include "door/screens.hpp"
#include "modes/duels/duels.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::duels {
namespace {

using door::Caller;
using door::Frame;

constexpr std::size_t duels_per_page = 13;

class DuelsScreen : public door::Screen {
public:
    explicit DuelsScreen(Caller& caller) : caller_(caller) {}

    Frame draw(const ReadTransaction& state) override {
        const auto report = *caller_.report(state, "duels");
        Json all = report["duels"];
        for (const char* const more : {"challenges", "unrated"}) {
            all.insert(all.end(), report[more].begin(), report[more].end());
        }
        Frame frame{.hint = caller_.templates.phrase("door.hint.duels")};
        const auto first = pager_.offer(frame, all.size(), duels_per_page);
        rows_.clear();
        Json rows = Json::array();
        for (auto index = first; index < std::min(all.size(), first + duels_per_page); ++index) {
            rows_.push_back(GameId::parse(all[index]["game_id"].get<std::string>()).value());
            rows.push_back(
                render::merged(all[index], {{"number", fmt::format("{:>2}", rows_.size())}}));
        }
        frame.body = caller_.templates.render(
            "door/duels.txt", render::merged(caller_.colours(), report, {{"rows", rows}}));
        frame.choices.insert(frame.choices.end(),
                             {challenge_key(caller_), asking(caller_, 'V', "vacation", "VACATION"),
                              answering(caller_, 'R', "ratings", "RATINGS"), caller_.way_back()});
        return frame;
    }

    bool press(door::Key key) override { return pager_.press(key); }

    Verdict enter(const std::string& line) override {
        const auto number = parse_number<std::size_t>(line);
        if (!number) {
            return open_game_named(caller_, line);
        }
        if (number >= 1 && number <= rows_.size()) {
            open_game(caller_, rows_[*number - 1]);
        } else {
            caller_.message = caller_.templates.phrase("door.no_such_row");
        }
        return Verdict::Taken;
    }

private:
    Caller& caller_;
    door::Pager pager_;
    std::vector<GameId> rows_;
};

}  // namespace

void Duels::add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const {
    keys.push_back(caller.opening(
        'U', "duels", [](Caller& each) { return std::make_shared<DuelsScreen>(each); }));
}

}  // namespace chesshive::modes::duels
