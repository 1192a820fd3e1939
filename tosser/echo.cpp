#include "tosser/echo.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "tosser/control_lines.hpp"
#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

// Both lines know only nets and nodes, and never list a point.
Address flat(Address address) {
    return {0, address.net, address.node};
}

// A bare number inherits the net before it.
std::vector<Address> read_nodes(const std::vector<std::string_view>& lines) {
    std::vector<Address> nodes;
    std::optional<std::uint16_t> net;
    for (const auto line : lines) {
        for (auto word : words(line)) {
            if (const auto slash = word.find('/'); slash != std::string_view::npos) {
                const auto before = word.substr(0, slash);
                net = parse_number<std::uint16_t>(before.substr(before.find(':') + 1));
                word.remove_prefix(slash + 1);
            }
            if (const auto node = parse_number<std::uint16_t>(word); node && net) {
                nodes.push_back({0, *net, *node});
            }
        }
    }
    return nodes;
}

template <class Nodes>
std::string write_nodes(std::string_view tag, const Nodes& nodes) {
    std::string text;
    std::size_t line_start = 0;
    std::optional<std::uint16_t> net;
    for (const Address node : nodes) {
        const std::string full = std::to_string(node.net) + '/' + std::to_string(node.node);
        std::string word = node.net == net ? std::to_string(node.node) : full;
        if (text.empty() || text.size() - line_start + 1 + word.size() > limits::line_bytes) {
            text += text.empty() ? "" : "\r";
            line_start = text.size();
            text += tag;
            word = full;
        }
        text += ' ' + word;
        net = node.net;
    }
    return text.empty() ? text : text + '\r';
}

}  // namespace

std::vector<Copy> distribute(const PackedMessage& message, std::optional<Address> source,
                             const Links& links) {
    const MessageParts parts{message.text};
    const auto zone = source.value_or(links.facing_uplink()).zone;
    const auto seen = read_nodes(parts.seen_by);
    std::vector<Address> targets;
    for (const auto& link : links.all) {
        const Address target = link.address;
        const bool has_it =
            target.point == 0 && target.zone == zone && std::ranges::count(seen, flat(target)) > 0;
        if (target != source && !has_it) {
            targets.push_back(target);
        }
    }
    std::string text;
    for (const auto line : parts.carried) {
        text.append(line).append("\r");
    }
    std::vector<Copy> copies;
    for (const Address target : targets) {
        const Address self = links.facing(target);
        auto path = read_nodes(parts.path);
        if (self.point == 0 && (path.empty() || path.back() != flat(self))) {
            path.push_back(flat(self));
        }
        std::vector<Address> holders = targets;
        holders.insert(holders.end(), {self, source.value_or(self)});
        // In another zone the same numbers are other systems.
        std::set<Address> seen_by;
        if (target.zone == zone) {
            seen_by.insert(seen.begin(), seen.end());
        }
        for (const Address holder : holders) {
            if (holder.point == 0 && holder.zone == target.zone) {
                seen_by.insert(flat(holder));
            }
        }
        PackedMessage copy = message;
        copy.origin = flat(self);
        copy.destination = flat(target);
        // A point starts the path with its boss, who would take that for a loop from anyone else.
        const bool starts_path = path.empty() && target == self.boss();
        copy.text = text + write_nodes("SEEN-BY:", seen_by) +
                    write_nodes("\x01PATH:", starts_path ? std::vector{flat(target)} : path);
        copies.push_back({target, std::move(copy)});
    }
    return copies;
}

}  // namespace chesshive::ftn
