// A home in one file: its database, with the files that nothing can make again in a table.
#pragma once

#include <map>

#include "cli/home.hpp"

namespace chesshive::cli {

// The file is replaced only by a copy that has been checked.
void back_up(Home& home, const Path& backup);

// The command that puts such a file in place of a home.
void restore(const Call& call);

// By their names in the home.
using HomeFiles = std::map<std::string, std::string>;

// Takes them out of a backup. One by 0.1.0 holds none.
HomeFiles take_files(Database& backup);

// A backup that was copied into place by hand must hold neither the key nor secrets of the past.
void forget_backed_up_files(Database& database);

// A private folder for work that may fail.
class ScratchFolder {
public:
    explicit ScratchFolder(Path folder);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    Path operator/(const Path& name) const { return folder_ / name; }

private:
    Path folder_;
};

// Moves a database's write-ahead log into its file. Closing it does so too, but reports no failure.
void make_one_file(Database& database);

}  // namespace chesshive::cli
