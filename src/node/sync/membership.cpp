#include "node/sync/membership.hpp"

#include <climits>

#include <fmt/core.h>

#include "base/text.hpp"
#include "hive/wire.hpp"
#include "node/games/classic.hpp"
#include "node/mail/post.hpp"
#include "node/sync/catching_up.hpp"
#include "node/sync/sync.hpp"
#include "node/usable_time.hpp"

namespace chesshive::node {
namespace {

namespace slot = store::slot;

void set_up(Node& node, const hive::Invite& invite) {
    node.store.slots.set(slot::address, node.address());
    node.store.slots.set(slot::made, node.now());
    node.store.slots.set(slot::invite, invite.text());
    bring_tables_up_to_date(node);
}

void begin_as_arbiter(WriteTransaction& update) {
    update.store.slots.set(slot::nonce, update.node.draw<hive::Nonce>());
    update.store.slots.set(slot::nonce_echoed, false);
    update.store.slots.set(slot::last_advance, update.now);
    update.store.observations.forget_all_but({});
}

void raise_serial(hive::Charter& charter, Time now) {
    charter.serial = std::max<std::int64_t>(charter.serial + 1, now.time_since_epoch().count());
}

// Why this node may not change what the charter says of an address.
std::optional<Error> refusal_to_change(const ReadTransaction& state, Address address) {
    if (!state.is_arbiter()) {
        return Error{
            fmt::format("only the arbiter, {}, admits and expels", state.pin().arbiter.text())};
    }
    if (state.charter() == nullptr) {
        return Error{"this node has no charter yet"};
    }
    if (address == state.address()) {
        return Error{"that is the arbiter's own address"};
    }
    return refusal_to_decide(state);
}

void list_member(WriteTransaction& update, hive::Charter& charter, Address address,
                 const std::optional<hive::PublicKey>& key) {
    charter.admit(address, key);
    update.store.peers.remove_applicants(address);
    update.store.slots.set(slot::sync_due, true);
    update.node.log.info(fmt::format("admitted {} with {}", address.text(),
                                     key ? "the key " + fingerprint(*key) : "no key"));
}

std::string hex_digits(std::string_view fingerprint) {
    std::string digits = ascii_lower(fingerprint);
    std::erase_if(digits, [](char c) { return c == '-' || c == ':' || is_space(c); });
    return digits;
}

}  // namespace

void found_hive(Node& node) {
    const auto key = node.keys.newest().public_key();
    set_up(node, {node.draw<hive::HiveId>(), node.address(), key});
    WriteTransaction update{node};
    start_counting(update);
    begin_as_arbiter(update);
    hive::Charter charter;
    charter.admit(node.address(), key);
    amend_charter(update, with_settings(update, charter));
    update.commit();
}

void join_hive(Node& node, const hive::Invite& invite) {
    set_up(node, invite);
    WriteTransaction update{node};
    ask_to_join(update);
    update.commit();
}

void ask_to_join(WriteTransaction& update) {
    const auto event = sign(update, hive::Join{}, update.node.keys.newest());
    send(update, event, hive::subject(hive::Join{}, event.node), {update.settings.links});
    update.store.slots.set(slot::last_join, update.now);
}

bool is_expelled(const ReadTransaction& state) {
    return state.charter() != nullptr && state.charter()->member(state.address()) == nullptr &&
           state.store.events.was_chartered(state.address());
}

bool has_newest_key_listed(const ReadTransaction& state) {
    return state.charter() != nullptr &&
           state.charter()->counts(state.address(), state.keys.newest().public_key());
}

void amend_charter(WriteTransaction& update, hive::Charter charter) {
    if (update.charter() != nullptr && charter == *update.charter()) {
        return;
    }
    update.settle();
    const auto before = update.active();
    // The active range always reaches the highest sealed game, so a seal keeps fewer boards from
    // cutting off a game in play.
    const auto last_played = update.store.games.highest_with_moves(classic_kind().range());
    if (charter.boards < std::ssize(before) && last_played > update.store.events.highest_sealed()) {
        post(update, hive::Seal{*last_played, update.active_range().low});
    }
    raise_serial(charter, update.now);
    post(update, charter);
    announce_new_games(update, before);
}

hive::Charter with_settings(const ReadTransaction& state, hive::Charter charter) {
    charter.rules = state.settings.applied_to(charter.rules);
    charter.boards =
        charter.rules.boards_for(state.store.statistics.players_in_week(utc_day(state.now)));
    return charter;
}

void maintain_charter(WriteTransaction& update) {
    hive::Charter charter = *update.charter();
    if (update.settings.applied_to(charter.rules) != charter.rules) {
        charter = with_settings(update, charter);
        update.node.log.info("the charter takes the rules of the config");
    }
    if (update.settings.open_enrolment) {
        for (const auto& applicant : applicants(update)) {
            if (charter.member(applicant.node) == nullptr &&
                !update.store.events.was_chartered(applicant.node)) {
                list_member(update, charter, applicant.node, applicant.key);
            }
        }
    }
    amend_charter(update, std::move(charter));
}

std::vector<store::Applicant> applicants(const ReadTransaction& state) {
    auto found = state.store.peers.applicants();
    std::erase_if(found, [&](const store::Applicant& each) {
        return state.charter() != nullptr && state.charter()->counts(each.node, each.key);
    });
    return found;
}

Result<hive::PublicKey> admit(WriteTransaction& update, Address address,
                              std::string_view fingerprint) {
    if (auto refusal = refusal_to_change(update, address)) {
        return *std::move(refusal);
    }
    auto asking = applicants(update);
    std::erase_if(asking, [&](const store::Applicant& each) {
        return each.node != address ||
               !hex_digits(hive::fingerprint(each.key)).starts_with(hex_digits(fingerprint));
    });
    const auto* const member = update.charter()->member(address);
    if (asking.empty() && fingerprint.empty() && member != nullptr && member->key) {
        return *member->key;
    }
    if (asking.empty()) {
        return Error{fmt::format("no join request has come from {}{}", address.text(),
                                 fingerprint.empty() ? "" : " with that fingerprint")};
    }
    if (asking.size() > 1) {
        return Error{
            fmt::format("{} keys ask to be {}; ask its sysop which is theirs, and give it "
                        "with --fingerprint",
                        asking.size(), address.text())};
    }
    hive::Charter charter = *update.charter();
    list_member(update, charter, address, asking.front().key);
    amend_charter(update, std::move(charter));
    return asking.front().key;
}

Result<Done> admit_unsigned(WriteTransaction& update, Address address) {
    if (auto refusal = refusal_to_change(update, address)) {
        return *std::move(refusal);
    }
    hive::Charter charter = *update.charter();
    list_member(update, charter, address, std::nullopt);
    amend_charter(update, std::move(charter));
    return Done{};
}

Result<Done> expel(WriteTransaction& update, Address address) {
    if (auto refusal = refusal_to_change(update, address)) {
        return *std::move(refusal);
    }
    hive::Charter charter = *update.charter();
    if (charter.member(address) == nullptr) {
        return Error{address.text() + " is not a member"};
    }
    for (const auto* const mode : update.modes()) {
        mode->before_expelling(update, address);
    }
    charter.expel(address);
    update.store.peers.remove_applicants(address);
    update.node.log.info("expelled " + address.text());
    amend_charter(update, std::move(charter));
    return Done{};
}

Result<Done> take_over(WriteTransaction& update) {
    const auto& key = update.node.keys.newest();
    if (update.pin().arbiter_key == key.public_key()) {
        return Error{"this node is the arbiter already"};
    }
    if (auto refusal = refusal_to_decide(update)) {
        return *std::move(refusal);
    }
    if (update.is_arbiter() && update.charter() != nullptr) {
        hive::Charter with_new_key = *update.charter();
        with_new_key.admit(update.address(), key.public_key());
        amend_charter(update, with_new_key);
    }
    if (!has_newest_key_listed(update)) {
        return Error{"only a member whose newest key is in the charter can take over"};
    }
    hive::Charter charter = *update.charter();
    raise_serial(charter, update.now);
    begin_as_arbiter(update);

    // The others keep these, as a member's, until they pin the new key.
    Relay relay{update, {update.settings.links}};
    const auto sign_again = [&](const hive::Statement& statement, Time stamp) {
        const auto event = sign(update, statement, key, stamp);
        update.store.events.append(event);
        relay.add(event);
    };
    sign_again(charter, update.now);
    // A seal keeps its stamp, which may date its game's end.
    for (const auto seq : update.store.events.seals({{1}, update.active_range().top}, INT_MAX)) {
        const auto sealed = update.event_at(seq);
        auto seal = std::get<hive::Seal>(sealed.content);
        seal.low = update.active_range().low;
        sign_again(seal, sealed.time);
    }
    for (const auto seq : update.store.entries.arbiters()) {
        const auto posted = update.event_at(seq);
        sign_again(std::get<hive::Entry>(posted.content), posted.time);
    }
    relay.finish();
    update.set_pin({update.pin().hive, update.address(), key.public_key()});
    update.node.log.info("took over as the arbiter");
    return Done{};
}

Result<Done> pin_arbiter(WriteTransaction& update, const hive::Invite& invite) {
    if (invite.hive != update.pin().hive) {
        return Error{"that invite is for another hive; make a new home with `init --join`"};
    }
    update.set_pin(invite);
    update.store.slots.set(slot::sync_due, true);
    update.node.log.info(fmt::format("pinned the arbiter {} with the key {}", invite.arbiter.text(),
                                     fingerprint(invite.arbiter_key)));
    return Done{};
}

std::vector<MemberRow> member_rows(const ReadTransaction& state) {
    const auto peers = state.store.peers.all();
    const hive::Charter none;
    const hive::Charter& charter = state.charter() != nullptr ? *state.charter() : none;
    std::vector<MemberRow> rows;
    for (const auto& member : charter.members) {
        const char* const role = member.key ? "member" : "unsigned";
        const auto peer = std::ranges::find(peers, member.address, &store::Peer::node);
        rows.push_back({member.address, member.address == state.pin().arbiter ? "arbiter" : role,
                        member.key,
                        peer == peers.end() ? std::nullopt : std::optional{peer->heard_at}});
    }
    for (const auto& [node, key, heard] : applicants(state)) {
        rows.push_back({node, charter.member(node) != nullptr ? "key-change" : "applicant", key,
                        heard, false});
    }
    return rows;
}

}  // namespace chesshive::node
