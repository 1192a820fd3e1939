// Fills templates and writes the site's files on other threads, while this one reads the database.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>

#include "render/templates.hpp"
#include "site/journal.hpp"

namespace chesshive::site {

// What one of those threads works with.
struct PageWriter {
    PageWriter(const Path& overrides, Path site, const std::string& draft_name);

    // The name is within the site's folder.
    void write(const Path& name, std::string_view text);

    Templates templates;
    Path folder;
    Path draft;
    std::vector<Path> written;  // by the job in hand
};

class WriterPool {
public:
    // Each file that is written is noted in the journal, by the thread that adds the jobs.
    WriterPool(Path folder, Path overrides, Journal& journal);

    // Jobs under one name are done in order. It may throw the failure of an earlier job.
    void add(const Path& name, std::function<void(PageWriter&)> work);

    void finish() { wait_until_left(0); }

private:
    using Written = std::vector<Path>;
    using Job = std::packaged_task<Written(PageWriter&)>;

    void start();
    void wait_until_left(std::size_t count);
    std::optional<Job> next_job(const std::stop_token& stop);

    Path folder_;
    Path overrides_;
    Journal& journal_;
    std::deque<std::pair<std::string, std::future<Written>>> outcomes_;  // with their jobs' names
    std::deque<PageWriter> writers_;

    std::mutex lock_;
    std::condition_variable_any has_job_;
    std::deque<Job> jobs_;
    std::vector<std::jthread> threads_;
};

}  // namespace chesshive::site
