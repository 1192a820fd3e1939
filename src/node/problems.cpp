#include "node/problems.hpp"

#include <fmt/core.h>

#include "base/failure.hpp"
#include "node/node.hpp"

namespace chesshive::node {

void Problems::add(const std::string& subject, std::string text) {
    by_subject_.emplace(subject, std::move(text));
}

bool Problems::attempt(const std::string& subject, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Failure& failure) {
        add(subject, failure.what());
    } catch (const std::filesystem::filesystem_error& error) {
        add(subject,
            fmt::format("cannot use {}: {}", error.path1().string(), error.code().message()));
    }
    return false;
}

void Problems::announce_new(store::Problems& known, Log& log) const {
    auto before = known.all();
    for (const auto& [subject, text] : by_subject_) {
        if (!before.contains(subject)) {
            log.warn(text);
        }
        if (before[subject] != text) {
            known.set(subject, text);
        }
    }
}

void Problems::forget_mended(store::Problems& known, Log& log) const {
    for (const auto& [subject, text] : known.all()) {
        if (!by_subject_.contains(subject)) {
            log.info("no longer a problem: " + text);
            known.remove(subject);
        }
    }
}

}  // namespace chesshive::node
