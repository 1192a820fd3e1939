#include "node/membership.hpp"

#include <climits>

#include <fmt/core.h>

#include "base/text.hpp"
#include "hive/wire.hpp"
#include "node/post.hpp"
#include "node/sync.hpp"

namespace chesshive::node {
namespace {

namespace note = store::note;

void set_up(Node& node, const hive::Invite& invite) {
    node.store.notes.set(note::address, node.address());
    node.store.notes.set(note::made, node.clock());
    node.store.notes.set(note::invite, invite.text());
}

void begin_as_arbiter(Ledger& ledger) {
    ledger.store.notes.set(note::nonce, ledger.node.draw<hive::Nonce>());
    ledger.store.notes.set(note::nonce_echoed, false);
    ledger.store.notes.set(note::last_advance, ledger.now);
    ledger.store.watches.forget_all_but({});
}

void raise_serial(hive::Charter& charter, Time now) {
    charter.serial = std::max<std::int64_t>(charter.serial + 1, now.time_since_epoch().count());
}

// Why this node may not change what the charter says of an address.
std::optional<Error> bar_to_changing(const State& state, Address address) {
    if (!state.is_arbiter()) {
        return Error{
            fmt::format("only the arbiter, {}, admits and expels", state.pin().arbiter.text())};
    }
    if (state.charter() == nullptr) {
        return Error{"this node has no charter yet"};
    }
    if (address == state.node.address()) {
        return Error{"that is the arbiter's own address"};
    }
    return std::nullopt;
}

void list_member(Ledger& ledger, hive::Charter& charter, Address address,
                 const std::optional<hive::PublicKey>& key) {
    charter.admit(address, key);
    ledger.store.peers.remove_applicants(address);
    ledger.store.notes.set(note::sync_due, true);
    ledger.node.log.note(fmt::format("admitted {} with {}", address.text(),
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
    Ledger ledger{node};
    begin_as_arbiter(ledger);
    hive::Charter charter;
    charter.admit(node.address(), key);
    amend_charter(ledger, with_settings(ledger, charter));
    ledger.commit();
}

void join_hive(Node& node, const hive::Invite& invite) {
    set_up(node, invite);
    Ledger ledger{node};
    ask_to_join(ledger);
    ledger.commit();
}

void ask_to_join(Ledger& ledger) {
    const auto event = sign(ledger, hive::Join{}, ledger.node.keys.newest());
    send(ledger, event, hive::subject(hive::Join{}, event.node), {ledger.node.settings.links});
    ledger.store.notes.set(note::last_join, ledger.now);
}

bool has_newest_key_listed(const State& state) {
    return state.charter() != nullptr &&
           state.charter()->counts(state.node.address(), state.node.keys.newest().public_key());
}

void amend_charter(Ledger& ledger, hive::Charter charter) {
    if (ledger.charter() != nullptr && charter == *ledger.charter()) {
        return;
    }
    ledger.settle();
    const auto before = ledger.active();
    // The walk always reaches the highest sealed game, so a seal keeps fewer boards from cutting
    // off a game in play.
    const auto last_played = ledger.store.games.highest_with_moves();
    if (charter.boards < std::ssize(before) && last_played > ledger.store.events.highest_sealed()) {
        post(ledger, hive::Seal{*last_played, ledger.walk().low});
    }
    raise_serial(charter, ledger.now);
    post(ledger, charter);
    announce_new_games(ledger, before);
}

hive::Charter with_settings(const State& state, hive::Charter charter) {
    charter.rules = state.node.settings.rules.applied_to(charter.rules);
    charter.boards =
        charter.rules.boards_for(state.store.statistics.players_in_week(utc_day(state.now)));
    return charter;
}

void maintain_charter(Ledger& ledger) {
    hive::Charter charter = *ledger.charter();
    if (ledger.node.settings.rules.applied_to(charter.rules) != charter.rules) {
        charter = with_settings(ledger, charter);
        ledger.node.log.note("the charter takes the rules of the config");
    }
    if (ledger.node.settings.open_enrolment) {
        for (const auto& applicant : applicants(ledger)) {
            if (charter.member(applicant.node) == nullptr &&
                !ledger.store.events.was_chartered(applicant.node)) {
                list_member(ledger, charter, applicant.node, applicant.key);
            }
        }
    }
    amend_charter(ledger, std::move(charter));
}

std::vector<store::Applicant> applicants(const State& state) {
    auto found = state.store.peers.applicants();
    std::erase_if(found, [&](const store::Applicant& each) {
        return state.charter() != nullptr && state.charter()->counts(each.node, each.key);
    });
    return found;
}

Result<hive::PublicKey> admit(Ledger& ledger, Address address, std::string_view fingerprint) {
    if (auto bar = bar_to_changing(ledger, address)) {
        return *std::move(bar);
    }
    auto asking = applicants(ledger);
    std::erase_if(asking, [&](const store::Applicant& each) {
        return each.node != address ||
               !hex_digits(hive::fingerprint(each.key)).starts_with(hex_digits(fingerprint));
    });
    const auto* const member = ledger.charter()->member(address);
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
    hive::Charter charter = *ledger.charter();
    list_member(ledger, charter, address, asking.front().key);
    amend_charter(ledger, std::move(charter));
    return asking.front().key;
}

Result<Done> admit_unsigned(Ledger& ledger, Address address) {
    if (auto bar = bar_to_changing(ledger, address)) {
        return *std::move(bar);
    }
    hive::Charter charter = *ledger.charter();
    list_member(ledger, charter, address, std::nullopt);
    amend_charter(ledger, std::move(charter));
    return Done{};
}

Result<Done> expel(Ledger& ledger, Address address) {
    if (auto bar = bar_to_changing(ledger, address)) {
        return *std::move(bar);
    }
    hive::Charter charter = *ledger.charter();
    if (charter.member(address) == nullptr) {
        return Error{address.text() + " is not a member"};
    }
    charter.expel(address);
    ledger.store.peers.remove_applicants(address);
    ledger.node.log.note("expelled " + address.text());
    amend_charter(ledger, std::move(charter));
    return Done{};
}

Result<Done> take_over(Ledger& ledger) {
    const auto& key = ledger.node.keys.newest();
    if (ledger.pin().arbiter_key == key.public_key()) {
        return Error{"this node is the arbiter already"};
    }
    if (ledger.is_arbiter() && ledger.charter() != nullptr) {
        hive::Charter with_new_key = *ledger.charter();
        with_new_key.admit(ledger.node.address(), key.public_key());
        amend_charter(ledger, with_new_key);
    }
    if (!has_newest_key_listed(ledger)) {
        return Error{"only a member whose newest key is in the charter can take over"};
    }
    hive::Charter charter = *ledger.charter();
    raise_serial(charter, ledger.now);
    begin_as_arbiter(ledger);

    // The others keep these, as a member's, until they pin the new key.
    Relay relay{ledger, {ledger.node.settings.links}};
    const auto sign_again = [&](const hive::Statement& statement) {
        const auto event = sign(ledger, statement, key);
        ledger.store.events.append(event);
        relay.add(event);
    };
    sign_again(charter);
    for (const auto seq : ledger.store.events.seals({{1}, ledger.walk().top}, INT_MAX)) {
        auto seal = std::get<hive::Seal>(ledger.event_at(seq).content);
        seal.low = ledger.walk().low;
        sign_again(seal);
    }
    for (const auto seq : ledger.store.entries.arbiters()) {
        sign_again(std::get<hive::Entry>(ledger.event_at(seq).content));
    }
    relay.finish();
    ledger.set_pin({ledger.pin().hive, ledger.node.address(), key.public_key()});
    ledger.node.log.note("took over as the arbiter");
    return Done{};
}

Result<Done> pin_arbiter(Ledger& ledger, const hive::Invite& invite) {
    if (invite.hive != ledger.pin().hive) {
        return Error{"that invite is for another hive; make a new home with `init --join`"};
    }
    ledger.set_pin(invite);
    ledger.store.notes.set(note::sync_due, true);
    ledger.node.log.note(fmt::format("pinned the arbiter {} with the key {}", invite.arbiter.text(),
                                     fingerprint(invite.arbiter_key)));
    return Done{};
}

std::vector<MemberRow> member_rows(const State& state) {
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
