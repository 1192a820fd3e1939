#include "node/sync/repair.hpp"

#include <set>

#include "hive/arbiter.hpp"
#include "hive/fold.hpp"
#include "node/sync/spans.hpp"

namespace chesshive::node {
namespace {

using namespace std::chrono_literals;
using store::Seq;

constexpr int most_wanted_ranges = 20;

// More of one kind than a sync can hold, so that planning costs little however much there is.
constexpr int most_events = 100;

// So many entries go before the seals of old games, so that a newcomer soon has the ballots.
constexpr std::ptrdiff_t pressing_entries = 25;

// A member's turn to sync may be weeks away. By this age a report has had its answer from others.
constexpr Duration left_to_others = 12h;

bool passes_through(const hive::Line& line, const hive::Board& board) {
    return board.plies <= line.length() &&
           line.replay().position_before(board.plies) == board.position;
}

class Planner {
public:
    explicit Planner(const ReadTransaction& state) : state_(state), events_(state.store.events) {}

    // An event that came here after the report did will have reached its sender too, as a rule.
    void answer(const store::HeardReport& heard, bool answer_wanted) {
        const hive::Report& report = heard.report;
        horizon_ = heard.horizon;
        if (report.charter_serial < state_.charter()->serial) {
            add(state_.active_range().charter);
        }
        if (report.low < state_.active_range().low) {
            add(events_.seal_with_greatest_low());
        }
        for (const auto& board : report.boards) {
            mend(board);
        }
        const GameId last = report.boards.empty() ? GameId{0} : report.boards.back().game;
        for (const GameId game : active_range()) {
            if (game >= report.low && report.board(game) == nullptr &&
                (game > last || !state_.summary(game)->end)) {
                add_game(game);
            }
        }
        const auto entries = entries_lacking(state_, report);
        const auto rest = entries.begin() + std::min(pressing_entries, std::ssize(entries));
        add({entries.begin(), rest});
        std::copy_if(rest, entries.end(), std::back_inserter(older_entries_),
                     [&](Seq seq) { return seq <= horizon_; });
        if (answer_wanted) {
            wanted_.insert(wanted_.end(), report.wanted.begin(), report.wanted.end());
        }
    }

    Repairs finish() {
        horizon_ = INT64_MAX;
        for (const auto& range : wanted_) {
            if (std::ssize(chosen_) < 10 * most_events) {
                add(events_.seals(range, most_events));
            }
        }
        add(older_entries_);
        if (state_.is_arbiter() && state_.charter()->members_with_keys() > 1) {
            add(recent_entries(state_));
        }
        add_a_sample();
        Repairs repairs{std::exchange(chosen_, {})};
        if (state_.random() % 4 == 0) {
            add(state_.active_range().charter);
        }
        for (const GameId game : rotated(state_.active())) {
            add_moves(game, 0);
        }
        for (const GameId game : rotated(active_range())) {
            add_game(game);
        }
        repairs.spare = std::move(chosen_);
        return repairs;
    }

private:
    // The active games and the latest others.
    std::vector<GameId> active_range() const {
        auto games = state_.active();
        const auto& active_range = state_.active_range();
        for (GameId game = active_range.top;
             game >= active_range.low && std::ssize(games) < 2 * most_events;
             game = game.previous()) {
            if (std::ranges::count(games, game) == 0) {
                games.push_back(game);
            }
        }
        return games;
    }

    // So that what does not fit in one sync has its turn in another.
    std::vector<GameId> rotated(std::vector<GameId> games) const {
        const auto start = static_cast<std::ptrdiff_t>(state_.random() % games.size());
        std::rotate(games.begin(), games.begin() + start, games.end());
        return games;
    }

    void mend(const hive::Board& board) {
        const auto line = state_.store.games.line(board.game);
        if (!line) {
            return;
        }
        if (line->final || line->sealed_plies > board.sealed_plies) {
            add(events_.seal(board.game));
        }
        add_moves(board.game,
                  passes_through(*line, board) ? board.plies : guess_fork(*line, board));
    }

    // A report does not say where its line left this one. Mostly that is near the end.
    Ply guess_fork(const hive::Line& line, const hive::Board& board) const {
        return std::min(board.plies, line.length()) - (8 << state_.random() % 3);
    }

    // No report shows an ended game or a move's byline, so each unsealed move needs a turn by
    // chance. They are few while the arbiter seals, and outgrow a sync when it does not.
    void add_a_sample() {
        for (const GameId game : rotated(active_range())) {
            if (std::ssize(chosen_) < 2 * most_events) {
                const auto plies = state_.store.games.summary(game).value().plies;
                add_moves(game, static_cast<Ply>(state_.random() % (plies + 1)));
                add_moves(game, 0);
            }
        }
    }

    // The unsealed moves after a ply, with the branches that lost.
    void add_moves(GameId game, Ply after) {
        const auto summary = state_.store.games.summary(game).value();
        if (!summary.final) {
            add(state_.store.moves.signed_between(game, std::max(after, summary.sealed_plies) + 1,
                                                  summary.plies + hive::plies_of_grace, most_events,
                                                  *state_.charter()));
        }
    }

    void add_game(GameId game) {
        add(events_.seal(game));
        add_moves(game, 0);
    }

    void add(std::optional<Seq> seq) {
        if (seq && *seq <= horizon_ && taken_.insert(*seq).second) {
            chosen_.push_back(*seq);
        }
    }

    void add(const std::vector<Seq>& seqs) {
        for (const Seq seq : seqs) {
            add(seq);
        }
    }

    const ReadTransaction& state_;
    const store::EventLog& events_;
    Seq horizon_ = 0;
    std::set<Seq> taken_;
    std::vector<Seq> chosen_;
    std::vector<hive::GameRange> wanted_;
    std::vector<Seq> older_entries_;
};

bool lacks_an_old_own_move(const ReadTransaction& state, const hive::Board& board) {
    const auto line = state.game(board.game);
    if (!line) {
        return false;
    }
    const Ply shared = passes_through(*line, board) ? board.plies : 0;
    return std::any_of(line->plies.begin() + std::max(shared, line->sealed_plies),
                       line->plies.end(), [&](const hive::PlayedMove& ply) {
                           return ply.byline.node == state.address() &&
                                  std::chrono::abs(state.now - ply.byline.time) > 6h;
                       });
}

// One odd report must not make every other member speak, so it takes the latest two.
bool is_odd_one_out(const ReadTransaction& state, std::vector<store::Peer> peers) {
    std::erase_if(peers, [](const store::Peer& peer) { return peer.answered; });
    std::ranges::sort(peers, std::greater{}, &store::Peer::reported_at);
    return peers.size() >= 2 &&
           std::all_of(peers.begin(), peers.begin() + 2, [&](const store::Peer& peer) {
               return !differing_boards(state, state.store.peers.report(peer.node).value().report)
                           .empty();
           });
}

}  // namespace

hive::Report own_report(const ReadTransaction& state) {
    const auto& active_range = state.active_range();
    hive::Report report{state.charter() ? state.charter()->serial : 0, active_range.low};
    for (const GameId game : state.active()) {
        if (std::ssize(report.boards) < hive::limits::boards) {
            const auto summary = state.summary(game).value();
            report.boards.push_back({game, summary.plies, summary.sealed_plies,
                                     *chess::Position::from_fen(summary.fen)});
        }
    }
    report.wanted = state.store.events.missing_seals(active_range.low, most_wanted_ranges);
    // An ended game is on no board, so only asking for its seal can show that it ended otherwise.
    for (const GameId game : state.store.games.not_final({active_range.low, active_range.top})) {
        if (report.board(game) == nullptr && std::ssize(report.wanted) < most_wanted_ranges) {
            report.wanted.push_back({game, game});
        }
    }
    report.modes = own_spans(state);
    return report;
}

Repairs plan_repairs(const ReadTransaction& state) {
    if (state.charter() == nullptr) {
        return {};
    }
    const Address arbiter = state.pin().arbiter;
    auto peers = state.store.peers.all();
    std::erase_if(peers, [&](const store::Peer& peer) {
        return peer.answered ||
               (!state.is_arbiter() && peer.node != arbiter &&
                std::chrono::abs(state.now - peer.reported_at.value()) > left_to_others);
    });
    std::ranges::sort(peers, std::greater{}, [&](const store::Peer& peer) {
        return std::tuple{peer.node == arbiter, peer.reported_at, peer.node};
    });
    Planner planner{state};
    for (const auto& peer : peers) {
        if (const auto heard = state.store.peers.report(peer.node)) {
            planner.answer(*heard, state.is_arbiter() || peer.node == arbiter);
        }
    }
    return planner.finish();
}

bool must_speak_up(const ReadTransaction& state) {
    if (state.charter() == nullptr ||
        !state.store.events.missing_seals(state.active_range().low, 1).empty()) {
        return true;
    }
    const auto peers = state.store.peers.all();
    const auto arbiter = std::ranges::find(peers, state.pin().arbiter, &store::Peer::node);
    if (arbiter == peers.end() || arbiter->answered) {
        return is_odd_one_out(state, peers);
    }
    const auto report = state.store.peers.report(arbiter->node).value().report;
    return report.charter_serial != state.charter()->serial ||
           report.low > state.active_range().low ||
           calls_for_an_answer(state, report, arbiter->reported_at.value()) ||
           std::ranges::any_of(report.boards, [&](const hive::Board& board) {
               return lacks_an_old_own_move(state, board);
           });
}

std::vector<GameId> differing_boards(const ReadTransaction& state, const hive::Report& report) {
    std::vector<GameId> games;
    for (const GameId game : state.active()) {
        if (disputes(report, game, state.game(game).value())) {
            games.push_back(game);
        }
    }
    return games;
}

std::vector<hive::Report> reports_since(const ReadTransaction& state, Time since) {
    std::vector<hive::Report> reports;
    for (const auto& peer : state.store.peers.all()) {
        if (peer.reported_at >= since && state.charter()->member(peer.node) != nullptr) {
            reports.push_back(state.store.peers.report(peer.node).value().report);
        }
    }
    return reports;
}

bool is_older(const ReadTransaction& state, Address member) {
    const auto heard = state.store.peers.report(member);
    return heard && std::ranges::any_of(state.settings.modes, [&](const auto& mode) {
               return !mode->is_local() && !heard->report.modes.contains(std::string{mode->name()});
           });
}

}  // namespace chesshive::node
