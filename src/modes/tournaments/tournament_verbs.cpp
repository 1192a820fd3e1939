// TOURNAMENTS, TOURNAMENT, ENTER and LEAVE, and the sysop's commands.
#include "base/unicode.hpp"
#include "commands/obey.hpp"
#include "modes/credits/bank.hpp"
#include "modes/duels/duels.hpp"
#include "modes/tournaments/tournaments.hpp"
#include "node/games/entries.hpp"
#include "node/local_time.hpp"
#include "node/sync/catching_up.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::tournaments {
namespace {

constexpr int past_listed = 10;
// Of one person, so that nobody fills the echo by changing their mind.
constexpr int entries_per_day = 10;

constexpr Reason which_one{"tournament.which"};
constexpr Reason no_such{"tournament.unknown", Obstacle::Unknown};
constexpr Reason not_open{"tournament.not_open", Obstacle::Overtaken};
constexpr Reason is_full{"tournament.full", Obstacle::Limit};
constexpr Reason too_often{"tournament.too_often", Obstacle::Limit};
constexpr Reason entered_elsewhere{"tournament.elsewhere", Obstacle::Rule};
constexpr Reason not_the_arbiter{"tournament.not_arbiter", Obstacle::Unavailable};
constexpr Reason in_the_past{"tournament.past"};
constexpr Reason needs_credits{"tournament.needs_credits", Obstacle::Unavailable};
constexpr Reason catching_up{"tournament.catching_up", Obstacle::Unavailable};
constexpr Reason is_over{"tournament.over", Obstacle::Overtaken};

Facts facts_of(const Schedule& schedule) {
    return {{"tournament_id", schedule.id()},
            {"name", schedule.title},
            {"starts", schedule.starts},
            {"pace", pace_of(schedule.terms)},
            {"playing_hours", hours_text(schedule.terms.hours)}};
}

// A base for the commands that take a tournament. With none, they mean the only one that fits.
template <class Typed>
struct OnTournament {
    static std::optional<Typed> read(commands::Sentence sentence) {
        const auto id = parse_id(sentence.arguments);
        return id || sentence.arguments.empty() ? std::optional{Typed{{id}}} : std::nullopt;
    }

    static Typed from(const commands::Fields& fields) {
        return {{fields.if_given("tournament_id", parse_id, "an id such as C3fa91b")}};
    }

    Result<Tournament, Refusal> find(const ReadTransaction& state, bool only_open = false) const {
        auto ids = id ? std::vector{*id} : current_tournaments(state);
        std::erase_if(ids, [&](const std::string& each) {
            return !id && only_open && !find_tournament(state, each).value().is_open();
        });
        if (ids.size() != 1) {
            return Refusal{which_one, {{"tournaments", join(ids, ", ")}}};
        }
        if (auto found = find_tournament(state, ids.front())) {
            return *std::move(found);
        }
        return Refusal{no_such, {{"tournament_id", ids.front()}}};
    }

    Result<Tournament, Refusal> find_to_join(const ReadTransaction& state,
                                             const Player& player) const {
        if (auto refusal = refusal_to_act(state, player)) {
            return *std::move(refusal);
        }
        auto found = find(state, true);
        if (found && !found->is_open()) {
            return Refusal{not_open, facts_of(*found)};
        }
        return found;
    }

    std::optional<std::string> id;
};

struct ListTournaments : commands::Bare<ListTournaments> {
    commands::Report report(const commands::Reply& reply) const {
        auto ids = current_tournaments(reply.state);
        std::ranges::transform(past_tournaments(reply.state, past_listed), std::back_inserter(ids),
                               &PastTournament::id);
        return render::json_list(ids, [&](const std::string& id) {
            return brief_json(reply.state, find_tournament(reply.state, id).value());
        });
    }

    void tell(commands::Reply& reply) const {
        reply.say_template("text/tournaments.txt", {{"rows", *report(reply)}});
    }
};

struct ShowTournament : OnTournament<ShowTournament> {
    commands::Report report(const commands::Reply& reply) const {
        // With none to come, the latest is meant.
        const auto past = id || !current_tournaments(reply.state).empty()
                              ? std::vector<PastTournament>{}
                              : past_tournaments(reply.state, 1);
        const auto found = past.empty() ? find(reply.state)
                                        : find_tournament(reply.state, past.front().id).value();
        if (!found) {
            return found.error();
        }
        Json object = whole_json(reply.state, *found);
        if (!reply.player.name.empty()) {
            object["has_entered"] =
                find_entrant(reply.state, found->id(), reply.player).has_value();
        }
        return object;
    }

    void tell(commands::Reply& reply) const {
        const auto found = report(reply);
        found ? reply.say_template("text/tournament.txt", *found) : reply.tell(found.error());
    }
};

struct Enter : OnTournament<Enter> {
    static constexpr auto proof = commands::Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto& player = actor.player;
        const auto tournament = find_to_join(update, player);
        if (!tournament) {
            return tournament.error();
        }
        Facts facts = facts_of(*tournament);
        if (find_entrant(update, tournament->id(), player)) {
            return Success{"tournament.entered", facts};
        }
        if (std::cmp_greater_equal(count_entrants(update, tournament->id()),
                                   tournament->most_entrants())) {
            return Refusal{is_full, facts};
        }
        if (entries_in_last_day(update, player, mode, "enter") >= entries_per_day) {
            return Refusal{too_often, {{"most", entries_per_day}}};
        }
        if (tournament->fee > 0 && update.is_on(credits::mode)) {
            if (auto refusal = credits::refusal_to_pay(update, player, tournament->fee)) {
                return *std::move(refusal);
            }
            credits::post_own(update, {"fee", "", credits::owner_here(update, player),
                                       tournament->fee, tournament->id()});
            facts.push_back({"fee", tournament->fee});
        }
        post_entry(update, {std::string{mode}, "enter", tournament->id(), player});
        return Success{"tournament.entered", facts};
    }
};

struct Leave : OnTournament<Leave> {
    static constexpr auto proof = commands::Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto tournament = find_to_join(update, actor.player);
        if (!tournament) {
            return tournament.error();
        }
        Facts facts = facts_of(*tournament);
        const auto entrant = find_entrant(update, tournament->id(), actor.player);
        if (!entrant) {
            return Success{"tournament.left", facts};
        }
        if (entrant->node != update.address()) {
            return Refusal{entered_elsewhere, {{"node", entrant->node.text()}}};
        }
        withdraw(update, *tournament, *entrant);
        if (tournament->fee > 0 && update.is_on(credits::mode)) {
            facts.push_back({"fee", tournament->fee});
        }
        return Success{"tournament.left", facts};
    }
};

struct Create {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<Create> read(commands::Sentence /*sentence*/) { return std::nullopt; }

    // "18-23", or "22-2" across midnight.
    static std::optional<std::pair<int, int>> parse_hours(std::string_view text) {
        const auto from = parse_number<int>(trim(cut(text, '-').first));
        const auto to = parse_number<int>(trim(cut(text, '-').second));
        return from >= 0 && from < 24 && to >= 0 && to <= 24 && from != to
                   ? std::optional{std::pair{*from, *to}}
                   : std::nullopt;
    }

    static Create from(const commands::Fields& fields) {
        const auto optional = [&](const std::string& name, auto parse, std::string_view expected,
                                  auto usual) {
            return fields.values.contains(name) ? fields.parsed(name, parse, expected) : usual;
        };
        const auto within = [](std::int64_t least, std::int64_t greatest) {
            return [=](std::string_view text) {
                const auto number = parse_number<std::int64_t>(text);
                return number >= least && number <= greatest ? number : std::nullopt;
            };
        };
        const auto amount = [&](const std::string& name) {
            return optional(name, within(0, credits::greatest_amount),
                            "a whole number up to 1000000", 0);
        };
        Create create{
            {fields.text("name"),
             fields.parsed("starts", parse_time, "a time such as 2026-02-05T18:00:00Z"),
             optional("format", parse_format, "knockout, round-robin or group", Format::Knockout),
             amount("prize"), amount("fee"),
             std::chrono::days{optional("repeat-days", within(1, Schedule::most_repeat_days),
                                        "from 1 to 366", 0)}},
            optional("playing-hours", parse_hours, "two hours such as 18-23", std::pair{0, 24})};
        create.schedule.terms.allowance =
            std::chrono::hours{optional("move-hours", within(1, 24 * duels::Terms::most_days),
                                        "from 1 to 336", 24 * duels::Terms::usual_days)};
        if (count_characters(create.schedule.title) > Schedule::name_characters) {
            throw commands::BadField{"name", "at most 60 characters"};
        }
        return create;
    }

    // The zone is taken as it is on the day of the start.
    duels::PlayingHours hours_in(const std::string& zone) const {
        const auto [first, last] = hours;
        const Time end_of_day = node::local_day(zone, schedule.starts).end;
        const Time opening = end_of_day - std::chrono::hours{24 - first};
        return {std::chrono::floor<std::chrono::minutes>(opening - utc_day(opening)),
                std::chrono::hours{last > first ? last - first : last + 24 - first}};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& /*actor*/) const {
        if (!update.is_arbiter()) {
            return Refusal{not_the_arbiter};
        }
        if (auto off = commands::refusal_if_off(update, duels::mode, "DUELS")) {
            return *std::move(off);
        }
        if (schedule.starts <= update.now) {
            return Refusal{in_the_past, {{"starts", schedule.starts}}};
        }
        if (schedule.prize + schedule.fee > 0 && !update.is_on(credits::mode)) {
            return Refusal{needs_credits};
        }
        Schedule made = schedule;
        made.terms.hours = hours_in(update.settings.timezone);
        do {
            made.terms.tournament = id_from(std::to_string(update.random()));
        } while (find_tournament(update, made.id()));
        tournaments::schedule(update, made);
        return Success{"tournament.scheduled", facts_of(made)};
    }

    Schedule schedule;
    std::pair<int, int> hours;
};

struct Cancel : OnTournament<Cancel> {
    static constexpr auto proof = commands::Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& /*actor*/) const {
        const auto tournament = update.is_arbiter() ? find(update) : Refusal{not_the_arbiter};
        if (!tournament) {
            return tournament.error();
        }
        if (auto off = commands::refusal_if_off(update, duels::mode, "DUELS")) {
            return *std::move(off);
        }
        if (is_catching_up(update)) {
            return Refusal{catching_up};
        }
        if (tournament->is_closed || tournament->is_paid || tournament->bracket.is_over) {
            return Refusal{is_over, facts_of(*tournament)};
        }
        cancel(update, *tournament, "sysop");
        update.settle();
        Tournaments{}.before_mail(update);
        Facts facts = facts_of(*tournament);
        if (const auto next = find_tournament(update, id_from(tournament->id()));
            next && next->is_open()) {
            facts.push_back({"next", next->id()});
        }
        return Success{"tournament.cancelled", facts};
    }
};

}  // namespace

void Tournaments::add_verbs(commands::Verbs& verbs) const {
    add_verb<ListTournaments>(verbs,
                              {"TOURNAMENTS", "tournament list", "", "List the tournaments"});
    add_verb<ShowTournament>(verbs, {"TOURNAMENT",
                                     "tournament show",
                                     "[ID]",
                                     "Show a tournament's bracket or cross-table",
                                     {"tournament_id"}});
    add_verb<Enter>(verbs,
                    {"ENTER", "tournament enter", "[ID]", "Enter a tournament", {"tournament_id"}});
    add_verb<Leave>(
        verbs,
        {"LEAVE", "tournament withdraw", "[ID]", "Withdraw before it starts", {"tournament_id"}});
    add_verb<Create>(verbs,
                     {.word = "TOURNAMENT",
                      .name = "tournament create",
                      .operands = "NAME...",
                      .summary = "At the arbiter, schedule a tournament",
                      .fields = {"name"},
                      .is_for_sysops = true,
                      .needs_no_player = true,
                      .options = {{"starts", "TIME", "as in 2026-02-05T18:00:00Z"},
                                  {"format", "FORMAT", "knockout, round-robin or group"},
                                  {"prize", "N", "credits that the hive adds to the pool"},
                                  {"fee", "N", "credits that each entrant adds"},
                                  {"move-hours", "N", "for each move; 72 without it"},
                                  {"playing-hours", "H-H", "in which clocks run, such as 18-23"},
                                  {"repeat-days", "N", "hold it again every so many days"}}});
    add_verb<Cancel>(verbs, {.word = "TOURNAMENT",
                             .name = "tournament cancel",
                             .operands = "ID",
                             .summary = "At the arbiter, cancel a tournament and refund its fees",
                             .fields = {"tournament_id"},
                             .is_for_sysops = true,
                             .needs_no_player = true});
}

}  // namespace chesshive::modes::tournaments
