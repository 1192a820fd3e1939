#include "modes/duels/invitations.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "hive/encryption.hpp"
#include "modes/common/words.hpp"
#include "modes/duels/bbses.hpp"
#include "node/games/entries.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"
#include "node/sync/repair.hpp"

namespace chesshive::modes::duels {
namespace {

// A player's entry has room for some more, but no BBS has so many nodes.
constexpr std::size_t most_readers = 8;

// The text has the encrypted name, and then each reader's key with its box.
std::optional<Player> decrypted(const ReadTransaction& state, GameId game, std::string_view text) {
    Words words{text};
    const std::string cipher = words.require(hive::from_base64(words.word()));
    while (words.has_more()) {
        const auto* const own =
            state.keys.find(words.require(hive::PublicKey::parse(words.word())));
        const auto box = words.require(hive::KeyBox::parse(words.word()));
        const auto key = words && own != nullptr ? open_box(box, *own) : std::nullopt;
        if (const auto plain = key ? decrypt(cipher, game.text(), *key) : std::nullopt) {
            Words named{*plain};
            const Player invitee = named.byline().player;
            return named && !invitee.name.empty() ? std::optional{invitee} : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

std::string_view invitation_tables() {
    return R"(
CREATE TABLE duel_unopened (game INTEGER NOT NULL, node INTEGER NOT NULL, text TEXT NOT NULL);
CREATE TABLE duel_invitations (
    game INTEGER, node INTEGER, person TEXT, name TEXT, address INTEGER,
    PRIMARY KEY (game, node, person, name, address)) WITHOUT ROWID;
CREATE INDEX duel_invitees ON duel_invitations (person);
)";
}

void index_invitation(Database& tables, const StoredEntry& entry) {
    if (const auto game =
            entry.type == "invitation" && entry.player ? duel_of(entry) : std::nullopt) {
        tables.run("INSERT INTO duel_unopened VALUES (?, ?, ?)", game, entry.node, entry.text);
    }
}

void open_invitations(WriteTransaction& update) {
    auto& tables = update.store.database;
    auto rows = tables.query("DELETE FROM duel_unopened RETURNING game, node, text");
    GameId game;
    Address node;
    for (std::string text; rows.next(game, node, text);) {
        if (const auto invitee = decrypted(update, game, text)) {
            tables.run("INSERT OR IGNORE INTO duel_invitations VALUES (?, ?, ?, ?, ?)", game, node,
                       identify(update, *invitee).key(), invitee->name, invitee->address);
        }
    }
}

void post_invitation(WriteTransaction& update, GameId game, const Player& challenger,
                     const Player& invitee) {
    std::set readers{update.signing_key().public_key()};
    for (const auto& member : members_at(update, invitee.address)) {
        if (member.key && readers.size() < most_readers) {
            readers.insert(*member.key);
        }
    }
    const auto key = update.node.draw<hive::SharedKey>();
    std::string text = hive::to_base64(encrypt(word_for({invitee, update.address()}), game.text(),
                                               key, update.node.draw<hive::CipherNonce>()));
    for (const auto& reader : readers) {
        if (const auto box = box_key(key, reader, update.node.draw<hive::Seed>())) {
            text += fmt::format(" {} {}", reader.text(), box->text());
        }
    }
    post_entry(update, {.mode = std::string{mode},
                        .type = "invitation",
                        .topic = game.text(),
                        .player = challenger,
                        .text = text});
}

std::optional<Player> invitee_of(const ReadTransaction& state, GameId game, Address node) {
    return state.store.database.first<Player>(
        "SELECT name, address FROM duel_invitations WHERE game = ? AND node = ? ORDER BY person",
        game, node);
}

std::vector<GameId> invitations_to(const ReadTransaction& state, const Player& player) {
    std::vector<GameId> games;
    for (const auto& name : names_of(state, player)) {
        std::ranges::copy(state.store.database.column<GameId>(
                              "SELECT DISTINCT game FROM duel_invitations INDEXED BY duel_invitees "
                              "CROSS JOIN duel_open "
                              "USING (game, node) WHERE person = ? AND is_invitation",
                              name.key()),
                          std::back_inserter(games));
    }
    return games;
}

bool must_mail_invitation(const ReadTransaction& state, const Challenge& challenge) {
    const auto members = members_at(state, challenge.invitee.value().address);
    const auto can_read = [&](const hive::Member& member) {
        return member.key && !is_older(state, member.address);
    };
    return std::ranges::count(members, state.address(), &hive::Member::address) > 0 ||
           (challenge.challenger.node == state.address() &&
            std::ranges::none_of(members, can_read));
}

bool is_a_stranger(const ReadTransaction& state, const Player& player) {
    return !state.store.mail_users.find(player.key()) && !was_ever_proved(state, player) &&
           !has_history(state, player) &&
           !state.store.bookmarks.find(player.key(), store::Channel::Inbox);
}

bool is_their_first_challenge(WriteTransaction& update, const Player& stranger, GameId game) {
    auto& tables = update.store.database;
    tables.run("INSERT OR IGNORE INTO duel_strangers VALUES (?, ?)", stranger.key(), game);
    return tables.first<GameId>("SELECT game FROM duel_strangers WHERE person = ?",
                                stranger.key()) == game;
}

}  // namespace chesshive::modes::duels
