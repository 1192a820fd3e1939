// A run with every kind of work before it, and what a node is left with once that work is done.
#pragma once

#include <map>
#include <set>

#include "disk.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {

// `make soak` asks for every case, where the usual tests take a sample.
bool is_soak();

// Every file under a folder, by its relative name.
std::map<std::string, std::string> files_under(const Path& folder);

class BusyRun {
public:
    // The home's files, the mail that has left it, and its games.
    using Facts = std::map<std::string, std::string>;

    BusyRun();

    // Goes back to just before the run.
    void reset() { reset(before_); }
    // The same, but the home holds this.
    void reset(const Image& image);
    // The mailer has sent the packets that are in this.
    void let_mailer_take(const Image& image);
    Facts facts_after_a_run();
    // Lets the mailer take what was packed, makes a clean run, and names whatever then differs
    // from a node that was never disturbed.
    std::string recover();

    Sysop sysop;

private:
    void note_sent(const std::string& folder, const std::string& bytes);
    void take_mail(const std::string& folder);
    Facts facts();

    Image before_;
    Facts undisturbed_;
    std::map<std::string, std::set<std::string>> sent_;  // by folder and MSGID
};

// Their names, a line each.
std::string differences(const BusyRun::Facts& one, const BusyRun::Facts& other);

}  // namespace chesshive::test
