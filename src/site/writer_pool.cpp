#include "site/writer_pool.hpp"

#include <algorithm>
#include <utility>

namespace chesshive::site {
namespace {

// More would wait for the one thread that reads the database.
constexpr int writer_count = 2;
// This bounds the memory.
constexpr std::size_t most_waiting = 64;

}  // namespace

// A run that was stopped may have left the draft, and this writer may get nothing to write.
PageWriter::PageWriter(const Path& overrides, Path site, const std::string& draft_name)
    : templates(overrides), folder(std::move(site)), draft(folder / draft_name) {
    std::error_code told_by_a_write;
    remove(draft, told_by_a_write);
}

void PageWriter::write(const Path& name, std::string_view text) {
    update_file(written.emplace_back(folder / name), text, draft);
}

WriterPool::WriterPool(Path folder, Path overrides, Journal& journal)
    : folder_(std::move(folder)), overrides_(std::move(overrides)), journal_(journal) {}

// Drafts are made at the top, since a folder with thousands of games is slow to add a name to.
void WriterPool::start() {
    for (int number = 0; number < writer_count; ++number) {
        auto& writer =
            writers_.emplace_back(overrides_, folder_, ".draft-" + std::to_string(number));
        threads_.emplace_back([this, &writer](const std::stop_token& stop) {
            while (auto job = next_job(stop)) {
                (*job)(writer);
            }
        });
    }
}

std::optional<WriterPool::Job> WriterPool::next_job(const std::stop_token& stop) {
    std::unique_lock held{lock_};
    if (!has_job_.wait(held, stop, [&] { return !jobs_.empty(); })) {
        return std::nullopt;
    }
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
}

void WriterPool::add(const Path& name, std::function<void(PageWriter&)> work) {
    if (threads_.empty()) {
        start();
    }
    if (std::ranges::any_of(outcomes_,
                            [&](const auto& each) { return each.first == name.native(); })) {
        wait_until_left(0);
    } else if (outcomes_.size() == most_waiting) {
        wait_until_left(most_waiting - 1);
    }
    Job job{[work = std::move(work)](PageWriter& writer) {
        work(writer);
        return std::exchange(writer.written, {});
    }};
    outcomes_.emplace_back(name, job.get_future());
    const std::lock_guard held{lock_};
    jobs_.push_back(std::move(job));
    has_job_.notify_one();
}

void WriterPool::wait_until_left(std::size_t count) {
    for (; outcomes_.size() > count; outcomes_.pop_front()) {
        for (const auto& file : outcomes_.front().second.get()) {
            journal_.note(file);
        }
    }
}

}  // namespace chesshive::site
