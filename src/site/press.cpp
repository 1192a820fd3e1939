#include "site/press.hpp"

#include <algorithm>

namespace chesshive::site {
namespace {

// More would wait for the one thread that reads the database.
constexpr int printer_count = 2;
// This bounds the memory.
constexpr std::size_t most_waiting = 64;

}  // namespace

// A run that was stopped may have left the draft, and this printer may get nothing to write.
Printer::Printer(const Path& overrides, Path site, const std::string& draft_name)
    : templates(overrides), folder(std::move(site)), draft(folder / draft_name) {
    std::error_code told_by_a_write;
    remove(draft, told_by_a_write);
}

void Printer::write(const Path& name, std::string_view text) {
    update_file(written.emplace_back(folder / name), text, draft);
}

Press::Press(Path folder, Path overrides)
    : folder_(std::move(folder)), overrides_(std::move(overrides)) {}

// Drafts are made at the top, since a folder with thousands of games is slow to add a name to.
void Press::start() {
    for (int number = 0; number < printer_count; ++number) {
        auto& printer =
            printers_.emplace_back(overrides_, folder_, ".draft-" + std::to_string(number));
        threads_.emplace_back([this, &printer](const std::stop_token& stop) {
            while (auto job = next_job(stop)) {
                (*job)(printer);
            }
        });
    }
}

std::optional<Press::Job> Press::next_job(const std::stop_token& stop) {
    std::unique_lock held{lock_};
    if (!has_job_.wait(held, stop, [&] { return !jobs_.empty(); })) {
        return std::nullopt;
    }
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
}

void Press::add(const Path& name, Job job) {
    if (threads_.empty()) {
        start();
    }
    if (std::ranges::any_of(outcomes_,
                            [&](const auto& each) { return each.first == name.native(); })) {
        wait_until_left(0);
    } else if (outcomes_.size() == most_waiting) {
        // To wait for half of them saves waking at each.
        wait_until_left(most_waiting / 2);
    }
    outcomes_.emplace_back(name, job.get_future());
    const std::lock_guard held{lock_};
    jobs_.push_back(std::move(job));
    has_job_.notify_one();
}

void Press::wait_until_left(std::size_t count) {
    if (outcomes_.size() > count) {
        outcomes_.rbegin()[static_cast<std::ptrdiff_t>(count)].second.wait();
    }
    for (; outcomes_.size() > count; outcomes_.pop_front()) {
        outcomes_.front().second.get();
    }
}

std::vector<Path> Press::finish() {
    wait_until_left(0);
    std::vector<Path> written;
    for (auto& printer : printers_) {
        std::ranges::move(printer.written, std::back_inserter(written));
        printer.written.clear();
    }
    return written;
}

}  // namespace chesshive::site
