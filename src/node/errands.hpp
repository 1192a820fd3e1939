// Slow work that a command needs, such as a bot's thinking or a password's hash. It must not hold
// the database, so the command is broken off, the work is done, and the command is given again.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <string>

namespace chesshive::node {

// Thrown to whoever began the transaction. The work refers to nothing, so any thread may do it.
struct Errand {
    std::string key;  // equal for equal work
    std::function<std::string()> work;
};

// Those that have been run for one command.
class Errands {
public:
    bool empty() const { return results_.empty(); }

    // Throws the errand if it has yet to be run, and otherwise whatever its work threw.
    const std::string& result_of(Errand errand) const {
        const auto found = results_.find(errand.key);
        if (found == results_.end()) {
            throw std::move(errand);
        }
        return found->second.get();
    }

    void run(const Errand& errand) {
        std::packaged_task<std::string()> task{errand.work};
        results_[errand.key] = task.get_future();
        task();
    }

private:
    std::map<std::string, std::shared_future<std::string>> results_;
};

}  // namespace chesshive::node
