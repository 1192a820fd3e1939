// The side of a mode that its sysop deals with: settings, commands, and what `doctor` checks.
#pragma once

#include "commands/call.hpp"
#include "commands/setting.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::commands {

// A command of the program, done in one transaction. It returns what to print.
struct Tool {
    std::string_view name;
    std::string_view operands;
    std::string_view summary;
    std::vector<Option> options;
    std::string (*use)(node::WriteTransaction& update, const Call& call);
};

struct Finding {
    std::string fault;
    std::string remedy;
};

class Administered {
public:
    virtual ~Administered() = default;

    // Each sets the mode itself, or one of the rules that an arbiter writes into the charter.
    virtual std::vector<Setting> settings(node::RuleSettings& /*rules*/) { return {}; }
    virtual std::vector<Tool> tools() const { return {}; }
    virtual std::vector<Finding> examine() const { return {}; }
};

}  // namespace chesshive::commands
