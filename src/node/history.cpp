#include "node/history.hpp"

#include <istream>
#include <ostream>

#include <fmt/core.h>

#include "base/text.hpp"
#include "hive/wire.hpp"
#include "node/sync/intake.hpp"

namespace chesshive::node {
namespace {

constexpr int lines_per_transaction = 5'000;
constexpr std::size_t longest_line = hive::limits::parts * hive::limits::part_bytes;

}  // namespace

std::int64_t export_history(Node& node, std::ostream& file) {
    const ReadTransaction state{node};
    std::int64_t count = 0;
    const auto write = [&](store::Seq seq) {
        if (const auto record = node.store.events.at(seq); record.signature) {
            file << compact_form(record) << '\n';
            ++count;
        }
    };
    // The charter goes first, so that no move has to wait for it.
    const auto charter = state.active_range().charter;
    if (charter) {
        write(*charter);
    }
    for (auto seq = node.store.events.after(0); seq; seq = node.store.events.after(*seq)) {
        if (seq != charter && !node.store.events.is_waiting(*seq)) {
            write(*seq);
        }
    }
    return count;
}

Imported import_history(Node& node, std::istream& file) {
    Imported imported;
    std::string buffer(longest_line + 1, '\0');
    for (std::int64_t number = 0; file;) {
        WriteTransaction update{node};
        while (file.getline(buffer.data(), std::ssize(buffer))) {
            ++number;
            const auto line = trim(without_byte_order_mark(buffer.c_str()));
            if (line.empty()) {
                continue;
            }
            if (const auto taken = receive_relayed(update, line)) {
                ++(*taken == Novelty::New ? imported.added : imported.known);
            } else if (++imported.refused == 1) {
                imported.first_refusal = fmt::format("line {}: {}", number, taken.error().message);
            }
            if (number % lines_per_transaction == 0) {
                break;
            }
        }
        update.commit();
        if (!file && !file.eof() && ++imported.refused == 1) {
            imported.first_refusal =
                fmt::format("line {} cannot be read, or is longer than any event", number + 1);
        }
    }
    return imported;
}

}  // namespace chesshive::node
