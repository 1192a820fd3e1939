// Tools that need no home: a scratch board, the bots, perft, and a look inside packets.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "engine/bot.hpp"
#include "engine/notation.hpp"
#include "engine/perft.hpp"
#include "engine/pgn_file.hpp"
#include "render/game_views.hpp"
#include "render/json.hpp"
#include "render/wording.hpp"
#include "tosser/bundle.hpp"
#include "tosser/limits.hpp"
#include "tosser/message.hpp"

namespace chesshive::cli {
namespace {

using chess::MoveRefusal;

// Deeper counts would take years, and overflow.
constexpr int greatest_depth = 12;

[[noreturn]] void refuse_replay(const Call& call, MoveRefusal::Kind kind,
                                const std::string& message) {
    if (call.has("json")) {
        const auto error =
            kind == MoveRefusal::Kind::WrongNumber ? MoveRefusal::Kind::Illegal : kind;
        print(render::json_text({{"error", name(error)}, {"message", message}}));
    }
    refuse(message);
}

chess::Position start_of(const Call& call) {
    const auto position = call.has("fen") ? chess::Position::from_fen(call.required("fen"))
                                          : chess::Position::initial();
    if (!position) {
        refuse_replay(call, MoveRefusal::Kind::Unreadable,
                      "the FEN is wrong: " + position.error().message);
    }
    return *position;
}

std::string replay_json(const chess::Game& game) {
    auto moves = Json::array();
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        const auto move = game.moves()[index];
        const auto& position = game.position_before(index);
        moves.push_back({{"san", to_san(position, move)},
                         {"uci", to_uci(move)},
                         {"lan", to_lan(position, move)}});
    }
    return render::json_text({{"fen", game.position().fen()},
                              {"status", name(game.status())},
                              {"moves", std::move(moves)}});
}

// The shell parts "1. e4" into two words.
std::vector<std::string> typed_moves(const std::vector<std::string>& operands) {
    std::vector<std::string> moves;
    for (const auto& operand : operands) {
        const bool follows_number =
            !moves.empty() && moves.back().ends_with('.') && !chess::looks_like_move(moves.back());
        follows_number ? moves.back() += ' ' + operand : moves.emplace_back(operand);
    }
    return moves;
}

chess::Game game_of(const Call& call, Templates& templates) {
    chess::Game game{start_of(call)};
    for (const auto& typed : typed_moves(call.operands)) {
        const bool is_over = !game.moves().empty() && game.status() != chess::Status::Active;
        const auto move =
            is_over ? MoveRefusal{MoveRefusal::Kind::Illegal, MoveRefusal::Cause::GameOver}
                    : read_move(game.position(), typed);
        if (!move) {
            const auto refusal = Refusal::of({move.error(), game.position(), typed});
            refuse_replay(call, move.error().kind,
                          render::Formatter{templates, "UTC"}.word(refusal));
        }
        game.play(*move);
    }
    return game;
}

void replay_file(const Call& call) {
    chess::PgnFile reader{call.required("pgn")};
    std::size_t games = 0;
    std::size_t plies = 0;
    while (const auto read = reader.next()) {
        ++games;
        if (!*read) {
            refuse_replay(call, read->error().kind,
                          fmt::format("game {}, line {}: {}", games, read->error().line,
                                      read->error().message));
        }
        chess::Game game{(*read)->start};
        for (const auto& each : (*read)->moves) {
            game.play(each.move);
        }
        plies += game.moves().size();
        print(call.has("json")
                  ? replay_json(game)
                  : fmt::format("{}. {} {}\n", games, name(game.status()), game.position().fen()));
    }
    if (games == 0) {
        refuse_replay(call, MoveRefusal::Kind::Unreadable, "the file holds no game");
    }
    print(call.has("json")
              ? ""
              : fmt::format("Replayed {}, {}.\n", counted(games, "game"), counted(plies, "ply")));
}

void replay(const Call& call) {
    if (call.has("pgn")) {
        if (call.has("fen") || !call.operands.empty()) {
            refuse_usage("--pgn takes its positions and moves from the file alone");
        }
        return replay_file(call);
    }
    Templates templates;
    const auto game = game_of(call, templates);
    print(call.has("json")
              ? replay_json(game)
              : templates.render("text/scratch.txt",
                                 text_board_view(templates, game, hive::ending_of(game))));
}

void bot(const Call& call) {
    const auto chosen = chess::Bot::parse(call.required("level"));
    if (!chosen) {
        refuse(fmt::format("the level must be from 1 to {}", chess::Bot::strongest));
    }
    Templates templates;
    const auto game = game_of(call, templates);
    // A position that is only drawn by rule may still be asked about.
    if (!game.position().has_legal_move()) {
        refuse_replay(call, MoveRefusal::Kind::Illegal,
                      fmt::format("the game is over: {}", name(game.status())));
    }
    const auto move = chosen->answer(game);
    const std::string san = to_san(game.position(), move);
    print(call.has("json") ? render::json_text({{"uci", to_uci(move)}, {"san", san}}) : san + '\n');
}

void perft(const Call& call) {
    const int depth = parse_number<int>(call.operands.front()).value_or(-1);
    if (depth < 0 || depth > greatest_depth) {
        refuse_usage(fmt::format("the depth must be from 0 to {}", greatest_depth));
    }
    print(fmt::format("Nodes at depth {}: {}\n", depth, chess::perft(start_of(call), depth)));
}

Json message_json(const ftn::Message& message) {
    const auto or_null = [](const auto& text) { return text ? Json(*text) : Json(); };
    return {{"area", or_null(message.area)},
            {"from", message.from},
            {"to", message.to},
            {"subject", message.subject},
            {"msgid", or_null(message.msgid)},
            {"author", message.author.text()},
            {"recipient", message.area ? Json() : Json(message.recipient.text())},
            {"charset", message.charset.name()},
            {"text", message.text}};
}

std::string message_text(const ftn::Message& message) {
    std::string text =
        fmt::format("\n  {}: {} at {} to {}\n  Subject: {}\n\n",
                    printable(message.area.value_or("Netmail for " + message.recipient.text())),
                    printable(message.from), message.author.text(), printable(message.to),
                    printable(message.subject));
    for (const auto line : split(message.text, '\n')) {
        text += line.empty() ? "\n" : "    " + printable(line) + '\n';
    }
    return text;
}

void inspect(const Call& call) {
    const auto charset = ftn::Charset::parse(call.value("charset").value_or("CP437"));
    if (!charset) {
        refuse_usage("--charset takes a character set such as CP866");
    }
    const auto bytes = read_file_up_to(call.operands.front(), ftn::limits::file_bytes);
    const auto packets = bytes ? ftn::read_mail_file(*bytes) : ftn::too_large();
    if (!packets) {
        refuse(fmt::format("{}: {}", call.operands.front(), packets.error().message));
    }
    auto list = Json::array();
    std::string text;
    for (const auto& [header, messages] : *packets) {
        list.push_back({{"origin", header.origin.text()},
                        {"destination", header.destination.text()},
                        {"messages", Json::array()}});
        text += fmt::format("Packet from {} to {}, with {}\n", header.origin.text(),
                            header.destination.text(), counted(messages.size(), "message"));
        for (const auto& packed : messages) {
            const auto message = read_message(packed, header, *charset);
            list.back()["messages"].push_back(message_json(message));
            text += message_text(message);
        }
    }
    print(call.has("json") ? render::json_text(list) : text);
}

}  // namespace

Subcommands scratch_commands() {
    constexpr Option fen{"fen", "FEN", "start from this position"};
    return {{"replay",
             "[MOVE...]",
             "Play moves on a scratch board",
             {fen, {"pgn", "FILE", "replay each game of a file"}, json_option},
             replay},
            {"bot",
             "[MOVE...]",
             "Give a bot's answer to these moves",
             {{"level", "N", "from 1 to 10"}, fen, json_option},
             bot},
            {"perft", "DEPTH", "Count the move paths of a given length", {fen}, perft},
            {"inspect",
             "FILE",
             "Show what a packet or bundle holds",
             {{"charset", "NAME", "of mail that names none (default: CP437)"}, json_option},
             inspect}};
}

}  // namespace chesshive::cli
