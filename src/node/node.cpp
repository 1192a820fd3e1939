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

const Mode* Settings::mode(std::string_view name) const {
    const auto found = std::ranges::find(modes, name, &Mode::name);
    return found == modes.end() ? nullptr : found->get();
}

hive::Rules Settings::applied_to(const hive::Rules& present) const {
    hive::Rules applied = rules.applied_to(present);
    for (const auto& each : modes) {
        if (each->is_local()) {
            applied.modes.erase(std::string{each->name()});
        } else if (applied.lacks(each->name())) {
            applied.modes.emplace(each->name(), 1);
        }
        each->add_rules(applied, identity());
    }
    return applied;
}

}  // namespace chesshive::node
