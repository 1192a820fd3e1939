// Fills templates and writes the site's files on other threads, while this one reads the database.
#pragma once

#include <array>
#include <future>

#include "render/templates.hpp"

namespace chesshive::site {

// What one of those threads works with.
struct Printer {
    // The name is within the site's folder.
    void write(const Path& name, std::string_view text);

    render::Templates templates;
    Path folder;
    Path draft;
    std::vector<Path> written{};
};

class Press {
public:
    using Job = std::packaged_task<void(Printer&)>;

    Press(Path folder, Path overrides);
    ~Press();

    // Jobs under one name are done in order. It may throw the failure of an earlier job.
    void add(const Path& name, Job job);

    // Waits for all the jobs, and gives the files that they wrote.
    std::vector<Path> finish();

private:
    class Lane;

    Path folder_;
    Path overrides_;
    std::array<std::unique_ptr<Lane>, 2> lanes_;
};

}  // namespace chesshive::site
