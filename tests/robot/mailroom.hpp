// A hive of one node, and the netmail between it and the callers of one BBS.
#pragma once

#include "base/text.hpp"
#include "simulator/world.hpp"
#include "support/catch.hpp"
#include "tosser/compose.hpp"

namespace chesshive::sim {

using namespace std::literals;

constexpr Address home_bbs{999, 2, 115};

struct Mailroom {
    // The text goes as it is, so that it may hold control lines and any bytes.
    ftn::PackedMessage letter(std::string text, const std::string& subject = "Chess",
                              const std::string& from = "Ann") {
        auto message = ftn::compose_netmail({home_bbs, "", "", "", world.now, ++serial},
                                            {"ChessHive", node.address(), ftn::Charset::cp437()});
        std::ranges::replace(text, '\n', '\r');
        message.from = from;
        message.subject = subject;
        message.text.replace(message.text.find("\r\r--- ") + 1, std::string::npos, text);
        return message;
    }

    // The reply's text, or nothing if there is none.
    std::string send(const ftn::PackedMessage& message) {
        world.hub.netmail.clear();
        world.hub.hold(node, message);
        world.visit(node);
        REQUIRE(world.hub.netmail.size() <= 1);
        if (world.hub.netmail.empty()) {
            return "";
        }
        for (const auto line : split(reply().text, '\n')) {
            CHECK((count_characters(line) <= 79 || line.find('\x1B') != std::string::npos));
        }
        return reply().text;
    }

    std::string ask(const std::string& text, const std::string& subject = "Chess",
                    const std::string& from = "Ann") {
        return tidy(send(letter(text, subject, from)));
    }

    // As a reply to a mail that they first ask for, and so with proof.
    std::string ask_proved(const std::string& text, const std::string& from = "Ann") {
        ask("STATS", "Chess", from);
        return ask(text, "Re: " + reply().subject, from);
    }

    const ftn::Message& reply() { return world.hub.netmail.at(0); }
    int plies(int game) { return node.store.games.summary({game})->plies; }

    std::string moves(int game) {
        std::vector<std::string> played;
        for (const auto& ply : node.store.games.plies({game})) {
            played.push_back(ply.san);
        }
        return join(played, " ");
    }

    // Each by somebody new.
    void play(int game, std::string_view line) {
        for (const auto move : words(line)) {
            REQUIRE(world.play(node, {game}, move, "Player " + std::to_string(++serial)));
        }
    }

    // The control line that makes the next letter an answer to the last reply.
    std::string answering() { return "\x01REPLY: " + reply().msgid.value() + '\n'; }

    // What the robot sends unasked in so long.
    std::vector<ftn::Message> mail_within(Duration duration) {
        world.hub.netmail.clear();
        world.pass(duration);
        return world.hub.netmail;
    }

    World world{Conditions{.nodes = 1, .nodes_with_modes = 1}};
    Station& node = world.arbiter();
    std::uint32_t serial = 0;
};

}  // namespace chesshive::sim
