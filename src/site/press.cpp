#include "site/press.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

namespace chesshive::site {

void Printer::write(const Path& name, std::string_view text) {
    update_file(written.emplace_back(folder / name), text, draft);
}

class Press::Lane {
public:
    Lane(const Path& folder, const Path& overrides, const Path& draft)
        : printer_{render::Templates{overrides}, folder, draft} {}

    void add(Job job) {
        // This bounds the memory. To wait for half of them saves waking at each.
        constexpr std::size_t most_waiting = 16;
        if (outcomes_.size() == most_waiting) {
            wait_until_left(most_waiting / 2);
        }
        outcomes_.push_back(job.get_future());
        const std::lock_guard held{lock_};
        jobs_.push_back(std::move(job));
        has_job_.notify_one();
    }

    std::vector<Path> finish() {
        wait_until_left(0);
        return std::exchange(printer_.written, {});
    }

private:
    void wait_until_left(std::size_t count) {
        if (outcomes_.size() > count) {
            outcomes_.rbegin()[static_cast<std::ptrdiff_t>(count)].wait();
        }
        for (; outcomes_.size() > count; outcomes_.pop_front()) {
            outcomes_.front().get();
        }
    }

    std::optional<Job> next_job(const std::stop_token& stop) {
        std::unique_lock held{lock_};
        if (!has_job_.wait(held, stop, [&] { return !jobs_.empty(); })) {
            return std::nullopt;
        }
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        return job;
    }

    Printer printer_;
    std::deque<std::future<void>> outcomes_;
    std::mutex lock_;
    std::condition_variable_any has_job_;
    std::deque<Job> jobs_;
    std::jthread thread_{[this](const std::stop_token& stop) {
        while (auto job = next_job(stop)) {
            (*job)(printer_);
        }
    }};
};

Press::Press(Path folder, Path overrides)
    : folder_(std::move(folder)), overrides_(std::move(overrides)) {}

Press::~Press() = default;

// Drafts are made at the top, since a folder with thousands of games is slow to add a name to.
void Press::add(const Path& name, Job job) {
    const std::size_t number = hash_value(name) % lanes_.size();
    auto& lane = lanes_.at(number);
    if (!lane) {
        lane = std::make_unique<Lane>(folder_, overrides_,
                                      folder_ / (".draft-" + std::to_string(number)));
    }
    lane->add(std::move(job));
}

std::vector<Path> Press::finish() {
    std::vector<Path> written;
    for (const auto& lane : lanes_) {
        if (lane) {
            std::ranges::move(lane->finish(), std::back_inserter(written));
        }
    }
    return written;
}

}  // namespace chesshive::site
