#include "node/sync/upkeep.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "hive/arbiter.hpp"
#include "node/games/classic.hpp"
#include "node/sync/catching_up.hpp"
#include "node/sync/membership.hpp"
#include "node/sync/repair.hpp"
#include "node/sync/sync.hpp"
#include "node/usable_time.hpp"

namespace chesshive::node {
namespace {

namespace slot = store::slot;

constexpr Duration day = std::chrono::days{1};
constexpr Duration week = std::chrono::weeks{1};

// More seals than this share messages, to spare the echo.
constexpr std::size_t seals_sent_singly = 5;

constexpr std::size_t games_weighed_at_once = 200;

// In either direction, so that a clock that is set back stalls nothing.
bool has_passed(const ReadTransaction& state, store::Slot<Time> since, Duration interval) {
    const auto last = state.store.slots.get(since);
    return !last || std::chrono::abs(state.now - *last) >= interval;
}

// Those since the previous advance. An old one may be from before a backup was restored.
std::vector<hive::Report> fresh_reports(const ReadTransaction& state) {
    std::vector<hive::Report> reports;
    for (const auto& peer : state.store.peers.all()) {
        if (!peer.weighed && std::chrono::abs(state.now - peer.reported_at.value()) <= day &&
            state.charter()->member(peer.node) != nullptr) {
            reports.push_back(state.store.peers.report(peer.node).value().report);
        }
    }
    return reports;
}

void post_seals(WriteTransaction& update, const std::vector<hive::Seal>& seals) {
    Relay relay{update, {update.settings.links}};
    for (const auto& seal : seals) {
        if (seals.size() <= seals_sent_singly) {
            post(update, seal);
        } else {
            const auto event = sign(update, seal, update.signing_key());
            update.record(event);
            relay.add(event);
        }
    }
    relay.finish();
}

// A backlog is weighed some games at a time, the lowest first, to bound the memory.
void seal_what_has_settled(WriteTransaction& update, const hive::Elapsed& elapsed,
                           const std::vector<hive::Report>& reports) {
    auto& store = update.store;
    const hive::GameRange range{update.active_range().low, update.active_range().top};
    const auto open = store.games.not_final(range);
    store.observations.forget_all_but(range);
    GameId low = range.last.next();
    for (std::span rest{open}; !rest.empty();) {
        std::vector<hive::ObservedGame> games;
        for (; !rest.empty() && games.size() < games_weighed_at_once; rest = rest.subspan(1)) {
            games.push_back(
                {rest[0], store.games.line(rest[0]).value(), store.observations.of(rest[0])});
        }
        const auto beyond = rest.empty() ? low : std::min(low, rest[0]);
        const auto [seals, lowest] = hive::advance(games, beyond, elapsed, update.rules(), reports);
        low = lowest < beyond ? lowest : low;
        store.observations.replace(games);
        post_seals(update, seals);
    }
}

// Fewer boards cut off the games above the highest seal, so nobody must be playing those.
bool may_take_boards_away(const ReadTransaction& state, const std::vector<hive::Report>& reports) {
    const auto sealed = state.store.events.highest_sealed();
    const auto is_exposed = [&](const hive::Board& board) {
        return board.game > sealed && board.plies > 0;
    };
    return state.store.games.highest_with_moves(classic_kind().range()) <= sealed &&
           std::ranges::none_of(reports, [&](const hive::Report& report) {
               return std::ranges::any_of(report.boards, is_exposed);
           });
}

void advance(WriteTransaction& update, const std::vector<hive::Report>& reports) {
    auto& store = update.store;
    const auto before = update.active();
    const int least_boards = may_take_boards_away(update, reports) ? 0 : update.charter()->boards;
    const Duration usable = usable_time(update);
    const hive::Elapsed elapsed{
        usable - store.slots.get(slot::usable_at_advance).value_or(Duration{0}),
        update.now - store.slots.get(slot::last_advance).value_or(update.now)};
    store.slots.set(slot::usable_at_advance, usable);
    store.peers.mark_reports_weighed();
    store.slots.set(slot::last_advance, update.now);
    store.slots.set(slot::nonce, update.node.draw<hive::Nonce>());
    store.slots.set(slot::nonce_echoed, false);

    seal_what_has_settled(update, elapsed, reports);
    for (const auto game : before) {
        announce_end(update, game);
    }
    announce_new_games(update, before);
    for (const auto* const mode : update.modes()) {
        mode->as_arbiter(update, reports);
        mode->on_advance(update, reports);
    }
    auto charter = with_settings(update, *update.charter());
    charter.boards = std::max(charter.boards, least_boards);
    amend_charter(update, std::move(charter));
}

void warn_of_silence(WriteTransaction& update) {
    if (!has_passed(update, slot::last_advance, week) ||
        !has_passed(update, slot::last_warning, day)) {
        return;
    }
    std::vector<std::string> silent;
    for (const auto& member : update.charter()->members) {
        if (member.key && member.address != update.address()) {
            silent.push_back(member.address.text());
        }
    }
    update.node.log.warn(fmt::format(
        "nothing has been sealed for a week, since no member answers: {}. Check that mail flows "
        "both ways, and expel those who have left",
        join(silent, ", ")));
    update.store.slots.set(slot::last_warning, update.now);
}

// An arbiter that is cut off, in either direction, makes nothing final.
void tick_as_arbiter(WriteTransaction& update) {
    const auto reports = fresh_reports(update);
    const bool is_in_touch = update.store.slots.get(slot::nonce_echoed) == true && !reports.empty();
    if (is_in_touch || update.is_sole_signer()) {
        advance(update, reports);
    } else {
        warn_of_silence(update);
    }
}

// About two members sync at each tick, however many there are.
bool is_members_turn(const ReadTransaction& state) {
    const int others = std::max(1, state.charter()->members_with_keys() - 1);
    return state.random() % others < 2;
}

}  // namespace

void on_run(WriteTransaction& update) {
    count_time(update);
    const bool decides = !is_catching_up(update);
    for (const auto* const mode : update.modes()) {
        if (mode->is_local() || (decides && update.is_member())) {
            mode->on_run(update);
        }
    }
    const bool ticks = has_passed(update, slot::last_tick, tick_interval);
    bool syncs = update.store.slots.get(slot::sync_due) == true;
    if (!decides) {
        syncs = syncs || ticks;
    } else if (update.is_arbiter() && update.charter() != nullptr) {
        maintain_charter(update);
        for (const auto* const mode : update.modes()) {
            mode->post_what_is_due(update);
        }
        if (ticks) {
            tick_as_arbiter(update);
            syncs = true;
        } else if (update.is_sole_signer()) {
            for (const auto* const mode : update.modes()) {
                mode->as_arbiter(update, {});
            }
        }
    } else if (ticks) {
        if (!has_newest_key_listed(update) && has_passed(update, slot::last_join, day)) {
            ask_to_join(update);
        }
        const bool is_heeded = update.charter() == nullptr || update.is_member();
        syncs = syncs || (is_heeded && (must_speak_up(update) || is_members_turn(update)));
    }
    if (ticks) {
        update.store.slots.set(slot::last_tick, update.now);
        update.store.mail.forget_old_marks();
        update.store.proofs.forget_codes(agreed_time(update));
        update.store.holds.forget_lapsed(agreed_time(update));
    }
    if (syncs) {
        send_sync(update);
    }
}

}  // namespace chesshive::node
