#include "node/node.hpp"

namespace chesshive::node {

hive::Rules RuleSettings::applied_to(hive::Rules rules) const {
    for (const auto& rule : hive::numeric_rules) {
        if (const auto set = numbers.find(rule.name); set != numbers.end()) {
            rules.*rule.field = set->second;
        }
    }
    rules.max_active_games = std::max(rules.max_active_games, rules.min_active_games);
    rules.allow_self_reply = allow_self_reply.value_or(rules.allow_self_reply);
    for (const auto& [name, value] : modes) {
        rules.modes[name] = value;
    }
    return rules;
}

bool Settings::knows(std::string_view mode) const {
    return std::ranges::any_of(modes, [&](const auto& each) { return each->name() == mode; });
}

}  // namespace chesshive::node
