// A run with every kind of work before it, and what a node is left with once that work is done.
#pragma once

#include <map>
#include <set>

#include "sysop/sysop.hpp"

namespace chesshive::test {

// `make soak` asks for every case, where the usual tests take a sample.
bool is_soak();

// Every file under a folder, by its relative name.
std::map<std::string, std::string> files_under(const Path& folder);

class BusyRun {
public:
    BusyRun();

    // Goes back to just before the run.
    void reset();
    // Lets the mailer take what was packed, makes a clean run, and names whatever then differs
    // from a node that was never disturbed.
    std::string recover();

    Sysop sysop;

private:
    using Facts = std::map<std::string, std::string>;

    void take_mail(const std::string& folder);
    Facts facts();

    Scratch before_;
    Facts undisturbed_;
    std::map<std::string, std::set<std::string>> sent_;  // by folder and MSGID
};

}  // namespace chesshive::test
