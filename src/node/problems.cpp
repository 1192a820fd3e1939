#include "node/problems.hpp"

#include <fmt/core.h>

#include "base/failure.hpp"
#include "node/node.hpp"

namespace chesshive::node {
namespace {

constexpr std::string_view problem_kind = "problem";

}  // namespace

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

void Problems::announce_new(store::Memos& memos, Log& log) const {
    for (const auto& [subject, text] : by_subject_) {
        const auto before = memos.get(problem_kind, subject);
        if (!before) {
            log.warn(text);
        }
        if (before != text) {
            memos.set(problem_kind, subject, text);
        }
    }
}

void Problems::forget_mended(store::Memos& memos, Log& log) const {
    for (const auto& subject : memos.keys(problem_kind)) {
        if (!by_subject_.contains(subject)) {
            log.info("no longer a problem: " + memos.get(problem_kind, subject).value());
            memos.remove(problem_kind, subject);
        }
    }
}

std::vector<std::string> Problems::remembered(const store::Memos& memos) {
    std::vector<std::string> texts;
    for (const auto& subject : memos.keys(problem_kind)) {
        texts.push_back(memos.get(problem_kind, subject).value());
    }
    return texts;
}

}  // namespace chesshive::node
