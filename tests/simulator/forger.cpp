#include "simulator/forger.hpp"

#include <fmt/core.h>

#include <regex>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/credits/books.hpp"
#include "node/mail/codes.hpp"
#include "node/players/sign_in.hpp"
#include "simulator/belongings.hpp"
#include "simulator/duellists.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;

constexpr Address his_own_bbs{999, 6, 6};
constexpr const char* team_plan = "The plan of our team";

void gains_nothing(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error{"the forger " + what};
    }
}

class Forger {
public:
    explicit Forger(World& world) : world_(world) {
        for (const auto& station : world.stations) {
            for (const char* const name : duellists_names) {
                victims_.push_back({name, {999, 2, station.address().node}});
            }
        }
    }

    // The node first does all that is due, such as a timeout, so whatever then changes is his
    // doing.
    void write_to(Station& station) {
        const bool ran_when_idle = std::exchange(station.runs_when_idle, true);
        world_.visit(station);
        station.runs_when_idle = ran_when_idle;
        const std::string before = all_at_stake(station);
        const auto victim = any_of(victims_);
        const std::string text =
            some_command(station, victim) + '\n' + some_command(station, victim);
        for (const std::string& each : {text, std::string{"YES"}}) {
            world_.hub.netmail.clear();
            send(station, in_some_guise(station, victim, each));
            read_his_mail(station);
        }
        if (const std::string after = all_at_stake(station); after != before) {
            gains_nothing(false, fmt::format("changes\n{}into\n{}by {}", before, after, text));
        }
        // The victim holds a command of their own, and confirms that.
        if (world_.random() % 4 == 0) {
            confirm_something_else(station, victim);
        }
    }

    void stuff_the_ballot(Station& station) {
        const auto count = [&] {
            return station.store.database
                .first<int>("SELECT count(*) FROM ballots WHERE stands AND name LIKE 'Sock %'")
                .value();
        };
        const auto game = station.store.entries.low('V');
        const int before = count();
        for (int each = 0; each < 6; ++each) {
            const Address point{999, 7, 7, static_cast<std::uint16_t>(world_.random() % 3)};
            send(station, letter(station, {"Sock " + std::to_string(++serial_), point},
                                 fmt::format("VOTE {} {}", game.text(), some_move(station, game))));
        }
        gains_nothing(count() <= std::max(before, 3), "stuffs a ballot");
    }

private:
    template <class List>
    typename List::value_type any_of(const List& list) {
        return list.at(world_.random() % list.size());
    }

    std::string some_move(Station& station, hive::GameId game) {
        const auto moves =
            chess::Position::from_fen(station.store.games.summary(game).value().fen)->legal_moves();
        return moves.size() == 0 ? "e4" : to_uci(moves[world_.random() % moves.size()]);
    }

    std::string some_command(Station& station, const hive::Player& victim) {
        auto games = station.store.games.unended_with_a_seat_for(victim.key());
        games.push_back(any_of(node::ReadTransaction{station.node}.active()));
        const auto game = any_of(games);
        const std::string line = any_of(std::vector<std::string>{"MOVE {0} {1}",
                                                                 "MOVE {0} {1}",
                                                                 "RESIGN {0}",
                                                                 "DRAW {0}",
                                                                 "WITHDRAW {0}",
                                                                 "ACCEPT {0}",
                                                                 "DECLINE {0}",
                                                                 "IF {0} NONE",
                                                                 "CHALLENGE Mallory@999:6/6",
                                                                 "CHALLENGE BOT 1",
                                                                 "BET {0} BLACK 20",
                                                                 "BUY",
                                                                 "ENTER",
                                                                 "LEAVE",
                                                                 "VACATION 30",
                                                                 "NOTIFY OFF",
                                                                 "DIGEST ON",
                                                                 "PROTECT",
                                                                 "UNPROTECT",
                                                                 "LOGIN",
                                                                 "CHAT T1",
                                                                 "DUELS"});
        return fmt::format(fmt::runtime(line), game.text(), some_move(station, game));
    }

    ftn::PackedMessage letter(const Station& to, const hive::Player& from, const std::string& text,
                              const std::string& subject = "") {
        return ftn::compose_netmail({from.address, from.name, subject, text, world_.now, ++serial_},
                                    {"ChessHive", to.address(), ftn::Charset::cp437()});
    }

    // With the last code that he has had, and a guess. At his own BBS he may be anybody.
    ftn::PackedMessage in_some_guise(const Station& to, hive::Player from,
                                     const std::string& text) {
        const std::string guess = fmt::format("K7M29QXP4{}", any_of(node::code_alphabet));
        const auto guise = world_.random() % 5;
        if (guise == 0) {
            from.name.insert(1, " ");
        } else if (guise == 1) {
            return letter(to, {from.name, his_own_bbs}, text);
        } else if (guise == 2) {
            auto message = letter(to, from, text);
            message.text.insert(0,
                                fmt::format("\x01REPLYADDR mal@example.org\r\x01REPLYTO {} UUCP\r",
                                            from.address.text()));
            return message;
        }
        return letter(to, from, text + '\n' + guess, last_code_);
    }

    void send(Station& station, const ftn::PackedMessage& message) {
        world_.hub.hold(station, message);
        world_.visit(station);
    }

    // He reads all that is not addressed to a victim.
    void read_his_mail(Station& station) {
        static const std::regex link{"token=(\\S+)"};
        const node::ReadTransaction state{station.node};
        for (auto& mail : world_.hub.netmail) {
            if (std::ranges::count(victims_, hive::Player{mail.to, mail.recipient}) > 0) {
                continue;
            }
            gains_nothing(tidy(mail.text).find(team_plan) == std::string::npos, "reads team talk");
            std::smatch found;
            const auto holder = std::regex_search(mail.text, found, link)
                                    ? state.store.tokens.holder(hive::hash(found.str(1)),
                                                                store::TokenKind::Link, state.now)
                                    : std::nullopt;
            for (const auto& victim : victims_) {
                const auto reader = state.store.mail_users.find(victim.key());
                gains_nothing(!holder || holder->key() != victim.key(), "gets a link");
                gains_nothing(
                    !reader || !reader->key || mail.text.find(*reader->key) == std::string::npos,
                    "gets a key");
            }
            for (const auto& code : node::take_codes(mail.subject)) {
                last_code_ = code;
            }
        }
    }

    void confirm_something_else(Station& station, const hive::Player& victim) {
        world_.hub.netmail.clear();
        send(station, letter(station, victim, "UNWATCH ALL"));
        if (!world_.hub.netmail.empty()) {
            const std::string before = all_at_stake(station);
            send(station, letter(station, victim, "YES", world_.hub.netmail.front().subject));
            gains_nothing(all_at_stake(station) == before, "is helped by a YES to something else");
        }
    }

    std::string all_at_stake(Station& station) {
        std::string text;
        for (const auto& victim : victims_) {
            text += belongings_of(station, victim);
        }
        for (const auto game : node::ReadTransaction{station.node}.active()) {
            if (modes::credits::staked_in(station.store.database, game.text()) > 0) {
                text += station.store.games.summary(game).value().fen + '\n';
            }
        }
        return text;
    }

    World& world_;
    std::vector<hive::Player> victims_;
    std::string last_code_;
    std::uint32_t serial_ = 0;
};

// Every node comes to know each name, by what it has played.
void settle_in(World& world) {
    (void)world.order(
        world.arbiter(), "tournament create",
        {{{"name", "Open"}, {"starts", format_time(world.now + 240h)}, {"fee", "5"}}});
    for (auto& station : world.stations) {
        station.settings.web_url = "https://bbs.example.org";
        for (const std::string name : duellists_names) {
            (void)world.order(station, "grant", {{{"amount", "100"}}}, name);
            world.command(station, name, "JOIN T1 WHITE");
            world.command(station, name, "CHALLENGE 3 DAYS");
        }
        world.command(station, "Ann", std::string{"TEAM T1 "} + team_plan);
        world.command(station, "Ann", "ENTER");
        world.command(station, "Bob", "BET 1 WHITE 10");
    }
}

}  // namespace

void forger_among_players(World& world) {
    const auto faults = std::exchange(world.hub.faults, {});
    settle_in(world);
    world.exchange();
    world.hub.faults = faults;
    Duellists duellists{world};
    Forger forger{world};
    for (int round = 0; round < 24; ++round) {
        duellists.play_for(4h);
        for (auto& station : world.stations) {
            forger.write_to(station);
        }
        if (round % 6 == 0) {
            forger.stuff_the_ballot(world[world.random() % world.stations.size()]);
        }
    }
}

}  // namespace chesshive::sim
