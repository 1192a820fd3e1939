#include "node/upkeep.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "hive/arbiter.hpp"
#include "node/membership.hpp"
#include "node/repair.hpp"
#include "node/sync.hpp"

namespace chesshive::node {
namespace {

namespace note = store::note;

constexpr Duration day = std::chrono::days{1};
constexpr Duration week = std::chrono::weeks{1};

// More seals than this share messages, to spare the echo.
constexpr std::size_t seals_sent_singly = 5;

constexpr std::size_t games_weighed_at_once = 200;

// In either direction, so that a clock that is set back stalls nothing.
bool has_passed(const State& state, store::Note<Time> since, Duration interval) {
    const auto last = state.store.notes.get(since);
    return !last || std::chrono::abs(state.now - *last) >= interval;
}

// Those since the previous advance. An old one may be from before a backup was restored.
std::vector<hive::Report> fresh_reports(const State& state) {
    std::vector<hive::Report> reports;
    for (const auto& peer : state.store.peers.all()) {
        if (!peer.weighed && std::chrono::abs(state.now - peer.reported_at.value()) <= day &&
            state.charter()->member(peer.node) != nullptr) {
            reports.push_back(state.store.peers.report(peer.node).value().report);
        }
    }
    return reports;
}

void post_seals(Ledger& ledger, const std::vector<hive::Seal>& seals) {
    Relay relay{ledger, {ledger.node.settings.links}};
    for (const auto& seal : seals) {
        if (seals.size() <= seals_sent_singly) {
            post(ledger, seal);
        } else {
            const auto event = sign(ledger, seal, ledger.signing_key());
            ledger.record(event);
            relay.add(event);
        }
    }
    relay.finish();
}

// A backlog is weighed some games at a time, the lowest first, to bound the memory.
void seal_what_has_settled(Ledger& ledger, Duration elapsed,
                           const std::vector<hive::Report>& reports) {
    auto& store = ledger.store;
    const hive::GameRange range{ledger.walk().low, ledger.walk().top};
    const auto open = store.games.not_final(range);
    store.watches.forget_all_but(range);
    hive::GameId low = range.last.next();
    for (std::span rest{open}; !rest.empty();) {
        std::vector<hive::WatchedGame> games;
        for (; !rest.empty() && games.size() < games_weighed_at_once; rest = rest.subspan(1)) {
            games.push_back(
                {rest[0], store.games.line(rest[0]).value(), store.watches.of(rest[0])});
        }
        const auto beyond = rest.empty() ? low : std::min(low, rest[0]);
        const auto [seals, lowest] = hive::advance(games, beyond, elapsed, ledger.rules(), reports);
        low = lowest < beyond ? lowest : low;
        store.watches.replace(games);
        post_seals(ledger, seals);
    }
}

// Fewer boards cut off the games above the highest seal, so nobody must be playing those.
bool may_take_boards_away(const State& state, const std::vector<hive::Report>& reports) {
    const auto sealed = state.store.events.highest_sealed();
    const auto is_exposed = [&](const hive::Board& board) {
        return board.game > sealed && board.plies > 0;
    };
    return state.store.games.highest_with_moves() <= sealed &&
           std::ranges::none_of(reports, [&](const hive::Report& report) {
               return std::ranges::any_of(report.boards, is_exposed);
           });
}

void let_modes_decide(Ledger& ledger, std::span<const hive::Report> reports) {
    for (const auto* const mode : ledger.modes()) {
        mode->decide(ledger, reports);
    }
}

void advance(Ledger& ledger, const std::vector<hive::Report>& reports) {
    auto& store = ledger.store;
    const auto before = ledger.active();
    const int least_boards = may_take_boards_away(ledger, reports) ? 0 : ledger.charter()->boards;
    const Duration elapsed = ledger.now - store.notes.get(note::last_advance).value_or(ledger.now);
    store.peers.mark_reports_weighed();
    store.notes.set(note::last_advance, ledger.now);
    store.notes.set(note::nonce, ledger.node.draw<hive::Nonce>());
    store.notes.set(note::nonce_echoed, false);

    seal_what_has_settled(ledger, elapsed, reports);
    for (const auto game : before) {
        announce_end(ledger, game);
    }
    announce_new_games(ledger, before);
    let_modes_decide(ledger, reports);
    auto charter = with_settings(ledger, *ledger.charter());
    charter.boards = std::max(charter.boards, least_boards);
    amend_charter(ledger, std::move(charter));
}

void warn_of_silence(Ledger& ledger) {
    if (!has_passed(ledger, note::last_advance, week) ||
        !has_passed(ledger, note::last_warning, day)) {
        return;
    }
    std::vector<std::string> silent;
    for (const auto& member : ledger.charter()->members) {
        if (member.key && member.address != ledger.node.address()) {
            silent.push_back(member.address.text());
        }
    }
    ledger.node.log.warn(fmt::format(
        "nothing has been sealed for a week, since no member answers: {}. Check that mail flows "
        "both ways, and expel those who have left",
        join(silent, ", ")));
    ledger.store.notes.set(note::last_warning, ledger.now);
}

// An arbiter that is cut off, in either direction, makes nothing final.
void tick_as_arbiter(Ledger& ledger) {
    const auto reports = fresh_reports(ledger);
    const bool is_in_touch = ledger.store.notes.get(note::nonce_echoed) == true && !reports.empty();
    if (is_in_touch || ledger.charter()->members_with_keys() <= 1) {
        advance(ledger, reports);
    } else {
        warn_of_silence(ledger);
    }
}

// About two members sync at each tick, however many there are.
bool is_members_turn(const State& state) {
    const int others = std::max(1, state.charter()->members_with_keys() - 1);
    return state.node.random() % others < 2;
}

}  // namespace

void keep_up(Ledger& ledger) {
    const bool ticks = has_passed(ledger, note::last_tick, tick_interval);
    bool syncs = ledger.store.notes.get(note::sync_due) == true;
    if (ledger.is_arbiter() && ledger.charter() != nullptr) {
        maintain_charter(ledger);
        for (const auto* const mode : ledger.modes()) {
            mode->post_what_is_due(ledger);
        }
        if (ticks) {
            tick_as_arbiter(ledger);
            syncs = true;
        } else if (ledger.charter()->members_with_keys() <= 1) {
            let_modes_decide(ledger, {});
        }
    } else if (ticks) {
        if (!has_newest_key_listed(ledger) && has_passed(ledger, note::last_join, day)) {
            ask_to_join(ledger);
        }
        const bool is_heeded = ledger.charter() == nullptr || ledger.is_member();
        syncs = syncs || (is_heeded && (must_speak_up(ledger) || is_members_turn(ledger)));
    }
    if (ticks) {
        ledger.store.notes.set(note::last_tick, ledger.now);
        ledger.store.mail.forget_old_marks();
    }
    if (syncs) {
        send_sync(ledger);
    }
}

}  // namespace chesshive::node
