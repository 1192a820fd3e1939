#include "store/db/facts.hpp"

#include <set>

#include "store/db/packing.hpp"

namespace chesshive::store {
namespace {

// The names of phrases and facts are views, as a rule of literals. There are few of them.
std::string_view interned(std::string_view name) {
    thread_local std::set<std::string> names;
    return *names.emplace(name).first;
}

struct FactPacker : Packer {
    void operator()(const auto& plain) { put(plain); }
    void operator()(Color side) { put(static_cast<int>(side)); }
    void operator()(GameId game) { put(game.number, game.series); }
    void operator()(const hive::Phrase& phrase) { put(phrase.key); }
    void operator()(const Player& player) { put(player.name, player.address); }
    void operator()(const std::vector<GameId>& games) {
        put(games.size());
        std::ranges::for_each(games, std::ref(*this));
    }
    void operator()(const hive::ScoredPly& ply) {
        const auto& [player, node, time] = ply.byline;
        put(ply.ply, ply.uci, ply.san, player.name, player.address, node, time, Time{ply.day},
            ply.earns_checkmate, ply.skipped);
    }
};

struct FactUnpacker : Unpacker {
    using Unpacker::Unpacker;

    void operator()(auto& plain) { next(plain); }
    void operator()(Color& side) { side = static_cast<Color>(number()); }
    void operator()(GameId& game) { next(game.number, game.series); }
    void operator()(hive::Phrase& phrase) { next(phrase.key); }
    void operator()(Player& player) { next(player.name, player.address); }
    void operator()(std::vector<GameId>& games) {
        games.resize(number());
        std::ranges::for_each(games, std::ref(*this));
    }
    void operator()(hive::ScoredPly& ply) {
        auto& [player, node, time] = ply.byline;
        Time day;
        next(ply.ply, ply.uci, ply.san, player.name, player.address, node, time, day,
             ply.earns_checkmate, ply.skipped);
        ply.day = utc_day(day);
    }

    std::size_t number() {
        std::size_t read = 0;
        next(read);
        return read;
    }
};

template <class... Types>
std::variant<Types...> value_of_type(std::size_t index, const std::variant<Types...>& /*like*/) {
    return std::array<std::variant<Types...>, sizeof...(Types)>{Types{}...}.at(index);
}

}  // namespace

std::string pack_facts(const Facts& facts) {
    FactPacker packer;
    for (const auto& [name, value] : facts) {
        packer.put(name, value.index());
        std::visit(packer, value);
    }
    return std::string{packer.blob().bytes};
}

Success unpack_success(const Database& database, std::string_view phrase, std::string facts) {
    Success success{interned(phrase)};
    FactUnpacker unpacker{database, std::move(facts)};
    for (std::string_view name; unpacker.next(name);) {
        auto value = value_of_type(unpacker.number(), hive::Fact::Value{});
        std::visit(unpacker, value);
        success.facts.push_back({interned(name), std::move(value)});
    }
    return success;
}

}  // namespace chesshive::store
