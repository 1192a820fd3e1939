#include "modes/duels/blocks.hpp"

#include "base/text.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/upkeep.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr std::size_t most_blocks = 100;

constexpr Reason whom{"block.whom"};
constexpr Reason nobody_known{"block.unknown", Obstacle::Unknown};
constexpr Reason too_many_blocks{"block.too_many", Obstacle::Limit};

std::vector<Player> blocked_by(const ReadTransaction& state, const Player& person) {
    std::vector<Player> all;
    for (const auto& name : names_of(state, identify(state, person))) {
        std::ranges::move(
            state.store.database.column<Player>(
                "SELECT name, address FROM duel_blocks WHERE person = ? ORDER BY other",
                name.key()),
            std::back_inserter(all));
    }
    return all;
}

// By name, or as the other player of a duel or a challenge, whose name may be masked.
std::optional<Player> person_meant(const ReadTransaction& state, const Player& player,
                                   const std::string& text) {
    const auto id = GameId::parse(text);
    if (const auto game = id && id->is_hashed() ? state.summary(*id) : std::nullopt) {
        const auto other = std::ranges::find_if(game->seats, [&](const Byline& seat) {
            return !seat.player.name.empty() && state.person_of(seat) != player.key();
        });
        return other == game->seats.end() ? std::nullopt
                                          : std::optional{look_up(state, other->player)};
    }
    for (const auto& each : blocked_by(state, player)) {
        if (equal_ignoring_case(state.masks().name_of(each), text)) {
            return each;
        }
    }
    // A bare name is first that of somebody who is challenging them, from whichever BBS.
    for (const auto game : unended_duels_of(state, player)) {
        const auto seats = state.store.games.summary(game).value().seats;
        for (const auto& seat : seats) {
            if (equal_ignoring_case(state.masks().name_of(seat.player), text) &&
                state.person_of(seat) != player.key()) {
                return look_up(state, seat.player);
            }
        }
    }
    const Player named = look_up(state, named_here(state, text));
    const bool is_known = has_history(state, named) || text.find('@') != std::string::npos;
    return is_known && named.key() != player.key() ? std::optional{named} : std::nullopt;
}

template <bool Blocks>
struct Block {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<Block> read(commands::Sentence sentence) {
        return words(cut(sentence.arguments, '@').first).size() <= words_in_a_name
                   ? std::optional{Block{std::string{sentence.arguments}}}
                   : std::nullopt;
    }

    static Block from(const commands::Fields& fields) { return {fields.optional_text("name")}; }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto& player = actor.player;
        const auto before = blocked_by(update, player);
        if (name.empty()) {
            const auto shown = [&](const Player& each) {
                return update.masks().name_of(each) + '@' + each.address.text();
            };
            std::vector<std::string> names;
            std::ranges::transform(before, std::back_inserter(names), shown);
            return Blocks ? Outcome{Success{"block.list", {{"names", join(names, ", ")}}}}
                          : Refusal{whom};
        }
        const auto other = person_meant(update, player, name);
        if (!other) {
            return Refusal{nobody_known};
        }
        if (Blocks && before.size() >= most_blocks) {
            return Refusal{too_many_blocks, {{"most", std::int64_t{most_blocks}}}};
        }
        for (const auto& own : names_of(update, player)) {
            update.store.database.run("DELETE FROM duel_blocks WHERE person = ? AND other = ?",
                                      own.key(), other->key());
        }
        if (Blocks) {
            update.store.database.run("INSERT INTO duel_blocks VALUES (?, ?, ?, ?)", player.key(),
                                      other->key(), other->name, other->address);
            attend_to(update, unended_duels_of(update, player));
        }
        return Success{Blocks ? "block.on" : "block.off",
                       {{"name", *other}, {"node", other->address.text()}}};
    }

    std::string name;
};

}  // namespace

bool is_blocked_by(const ReadTransaction& state, const Player& person, const Player& other) {
    return std::ranges::any_of(blocked_by(state, person), [&](const Player& each) {
        return identify(state, each).key() == look_up(state, other).key();
    });
}

void add_block_verbs(commands::Verbs& verbs) {
    add_verb<Block<true>>(verbs, {"BLOCK",
                                  "block",
                                  "[NAME[@ADDRESS]...]",
                                  "Refuse somebody's challenges, or list whose are refused",
                                  {"name"}});
    add_verb<Block<false>>(
        verbs,
        {"UNBLOCK", "unblock", "NAME[@ADDRESS]...", "Take their challenges again", {"name"}});
}

}  // namespace chesshive::modes::duels
