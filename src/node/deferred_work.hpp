// Slow work that a command needs, such as a bot's thinking or a password's hash. It must not hold
// the database, so the command is broken off, the work is done, and the command is given again.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <string>

namespace chesshive::node {

// Thrown to whoever began the transaction. The work refers to nothing, so any thread may do it.
struct DeferredWork {
    std::string key;  // equal for equal work
    std::function<std::string()> work;
};

// Those that have been run for one command.
class DeferredResults {
public:
    bool empty() const { return results_.empty(); }

    // Throws the work if it has yet to be run, and otherwise whatever its work threw.
    const std::string& result_of(DeferredWork deferred) const {
        const auto found = results_.find(deferred.key);
        if (found == results_.end()) {
            throw std::move(deferred);
        }
        return found->second.get();
    }

    void run(const DeferredWork& deferred) {
        std::packaged_task<std::string()> task{deferred.work};
        results_[deferred.key] = task.get_future();
        task();
    }

private:
    std::map<std::string, std::shared_future<std::string>> results_;
};

}  // namespace chesshive::node
