#include "modes/live/talk.hpp"

#include "node/mail/codes.hpp"

namespace chesshive::modes::live {
namespace {

// So that a line fits beside the door's board.
constexpr int longest_remark = 100;
constexpr int remarks_per_side = 100;
constexpr std::chrono::days talk_life{7};

}  // namespace

std::vector<Said> talk_in(const ReadTransaction& state, GameId game) {
    return state.store.database
        .query("SELECT side, text FROM live_talk WHERE game = ? ORDER BY seq", game.number)
        .all(&Said::side, &Said::text);
}

// The screens follow a game's own topic only until it has ended.
Outcome say(WriteTransaction& update, const LiveGame& game, Said said) {
    node::take_codes(said.text);
    if (count_characters(said.text) > longest_remark) {
        return Refusal{{"live.too_long"}, {{"most", longest_remark}}};
    }
    if (std::ranges::count(talk_in(update, game.id), said.side, &Said::side) >= remarks_per_side) {
        return Refusal{{"live.too_much_talk", Obstacle::Limit}, {{"most", remarks_per_side}}};
    }
    update.store.database.run("INSERT INTO live_talk VALUES (NULL, ?, ?, ?, ?)", game.id.number,
                              said.side, update.now, tidy(said.text));
    update.confine_to({game.id.text()});
    if (game.end) {
        update.confine_to({store::topic::callers});
    }
    return Success{"live.said", {{"game", game.id}}};
}

void forget_old_talk(WriteTransaction& update) {
    update.store.database.run("DELETE FROM live_talk WHERE time < ?", Time{update.now - talk_life});
}

}  // namespace chesshive::modes::live
