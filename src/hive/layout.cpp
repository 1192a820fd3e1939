// How an event looks to someone who reads the echo: its subject and its lines.
#include <fmt/core.h>

#include "hive/wire.hpp"

namespace chesshive::hive {
namespace {

// The length of the piece that starts the text. A piece ends after the first punctuation outside a
// string, so that a line may break between any two.
std::size_t piece_length(std::string_view text) {
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == '"') {
            in_string = !in_string;
        } else if (!in_string && std::string_view{",:[]{}"}.find(text[at]) != text.npos) {
            return at + 1;
        }
    }
    return text.size();
}

std::string_view headline(chess::Status status) {
    switch (status) {
        case chess::Status::Checkmate:
            return "Checkmate!";
        case chess::Status::Stalemate:
            return "Stalemate";
        case chess::Status::Resignation:
            return "Resignation";
        case chess::Status::Abandoned:
            return "Abandoned";
        default:
            return "Draw";
    }
}

struct Topic {
    std::string operator()(const MoveMade& move) const {
        return fmt::format("Game #{} Move {}: {}", move.game.number, move_number(move.ply),
                           move.notation);
    }
    std::string operator()(const GameEnded& ended) const {
        return fmt::format("Game #{} Completed - {}", ended.game.number,
                           headline(ended.line.end.value().status));
    }
    std::string operator()(const GameStarted& started) const {
        return fmt::format("New Game #{} Started", started.game.number);
    }
    std::string operator()(const Seal& seal) const {
        return fmt::format("Game #{} Sealed to Ply {}", seal.game.number, seal.plies.size());
    }
    std::string operator()(const Part& part) const {
        return fmt::format("Part {} of {}", part.number, part.count);
    }
    std::string operator()(const Entry& entry) const {
        return fmt::format("{}{}: {}", GameId::parse(entry.topic) ? "Game #" : "", entry.topic,
                           entry.type);
    }
    std::string operator()(const Charter& /*charter*/) const { return "Charter"; }
    std::string operator()(const Join& /*join*/) const { return "Join Request"; }
    std::string operator()(const Sync& /*sync*/) const { return "Sync"; }
};

}  // namespace

std::string lay_out(std::string_view compact) {
    std::string body = "{";
    std::size_t line_start = 0;
    const auto new_line = [&](std::string_view indent) {
        body += '\n';
        line_start = body.size();
        body += indent;
    };
    new_line("  ");
    int depth = 0;
    for (auto rest = compact.substr(1, compact.size() - 2); !rest.empty();) {
        const auto piece = rest.substr(0, piece_length(rest));
        rest.remove_prefix(piece.size());
        if (body.size() - line_start + piece.size() > limits::line_columns) {
            new_line("   ");
        }
        body += piece;
        const char last = piece.back();
        depth += last == '[' || last == '{' ? 1 : last == ']' || last == '}' ? -1 : 0;
        if (depth == 0 && last == ':') {
            body += ' ';
        } else if (depth == 0 && last == ',') {
            new_line("  ");
        }
    }
    return body + "\n}\n";
}

std::string subject(const Statement& statement, Address node) {
    return fmt::format("[ChessHive] {} (Node {})", std::visit(Topic{}, statement), node.text());
}

}  // namespace chesshive::hive
