// A mailer never calls its own address, so a node that shares a BBS's machine and has no mailer
// of its own trades mail with that BBS through its folders.
#include <fmt/core.h>

#include "base/folders.hpp"
#include "base/text.hpp"
#include "cli/home.hpp"

namespace chesshive::cli {
namespace {

// Eight hex digits, since CrashMail ignores a packet under any other form of name.
Path drawn_name(const std::string& extension) {
    return fmt::format("{:08x}{}", hive::system_random() >> 32, extension);
}

// No tosser may see half of it, nor may it replace a file that waits there.
void copy_to_inbound(const Path& file, const Path& inbound, Path name) {
    const std::string bytes = read_file(file);
    if (bytes.empty()) {
        return;
    }
    const Path partial = inbound / (name.string() + ".tmp");
    write_file(partial, bytes);
    while (exists(inbound / name)) {
        name = drawn_name(name.extension().string());
    }
    rename(partial, inbound / name);
    sync_folder(inbound);
}

// A line's first character may say to delete its file (^ -), empty it (#) or skip it (~ !). A file
// that may not be emptied is deleted instead. If it must stay, that holds up no other mail.
void collect_line(std::string_view line, const Path& folder, const Path& inbound) {
    const char mark = line.empty() ? '~' : line.front();
    const bool is_marked = std::string_view{"^-#@"}.find(mark) != std::string::npos;
    const Path file = folder / line.substr(is_marked ? 1 : 0);
    if (mark == '~' || mark == '!' || !is_regular_file(file)) {
        return;
    }
    copy_to_inbound(file, inbound, file.filename());
    std::error_code denied;
    if (mark == '#') {
        resize_file(file, 0, denied);
    }
    if (denied || mark == '^' || mark == '-') {
        remove(file, denied);
    }
    if (denied) {
        complain(fmt::format("{} is copied, but cannot be emptied or deleted: {}", file.string(),
                             denied.message()));
    }
}

// Only the lines whose files could not be copied are left for the next call.
void collect_listed(const Path& list, const Path& inbound, node::Problems& problems) {
    const std::string text = read_file(list);
    std::string left;
    for (const auto line : split(text, '\n')) {
        if (!problems.attempt(std::string{line},
                              [&] { collect_line(trim(line), list.parent_path(), inbound); })) {
            left.append(line).push_back('\n');
        }
    }
    left.empty() ? void(remove(list)) : write_file(list, left);
}

void collect_held_mail(const Path& stem, const Path& inbound, node::Problems& problems) {
    if (!exists(stem.parent_path())) {
        return;
    }
    const ftn::BusyFlag claim{stem.string() + ".bsy"};
    if (!claim.is_ours()) {
        return;
    }
    for (const Path& file : ftn::finished_files(stem.parent_path())) {
        const std::string extension = ascii_lower(file.extension().string());
        if (!equal_ignoring_case(file.stem().string(), stem.filename().string()) ||
            extension.size() != 4) {
            continue;
        }
        problems.attempt(file, [&] {
            if (extension.ends_with("ut")) {
                copy_to_inbound(file, inbound, drawn_name(".pkt"));
                remove(file);
            } else if (extension.ends_with("lo")) {
                collect_listed(file, inbound, problems);
            }
        });
    }
}

Path folder_of_bbs(const std::string& operand) {
    if (!is_directory(Path{operand})) {
        refuse(operand + " is not a folder");
    }
    return absolute(Path{operand});
}

std::uint16_t bare_zone(const Call& call, Address self) {
    const auto zone =
        call.has("zone") ? parse_number<std::uint16_t>(call.required("zone"), 10) : self.zone;
    if (!zone || *zone == 0) {
        refuse_usage("--zone takes a number from 1 to 65535");
    }
    return *zone;
}

// The operands are the BBS's secure inbound and its BinkleyTerm-style outbound (FTS-5005).
// A file is removed only once its copy is on disk, so a crash can repeat mail but not lose it.
// It takes no lock on the home, since a run that holds that starts it as its mailer.
void exchange_with_bbs(const Call& call) {
    const Home home{call};
    const ftn::Folders& ours = home.config.folders;
    const ftn::Links& links = home.config.node.links;
    const Path inbound = folder_of_bbs(call.operands.at(0));
    const ftn::Bso outbound{folder_of_bbs(call.operands.at(1)), bare_zone(call, links.self)};
    if (links.all.empty() || ours.bso) {
        refuse("exchange is for a home that has the BBS as its first link, and no bso_outbound");
    }
    make_private_folder(ours.inbound);
    if (equivalent(inbound, ours.inbound)) {
        refuse(inbound.string() + " is this node's own inbound; name the BBS's");
    }
    for (const auto& link : links.all) {
        const bool is_the_bbs =
            &link == links.all.data() || links.facing(link.address).boss() == link.address;
        for (const Path& packet : is_the_bbs ? ours.unsent(link.address) : std::vector<Path>{}) {
            copy_to_inbound(packet, inbound, packet.filename());
            remove(packet);
        }
    }
    node::Problems problems;
    for (const Address own : links.own()) {
        collect_held_mail(outbound.stem(own), ours.inbound, problems);
    }
    if (const auto first = problems.first()) {
        throw Failure{ExitCode::InputOutput, *first};
    }
}

}  // namespace

Subcommands exchange_commands() {
    return {{"exchange",
             "INBOUND OUTBOUND",
             "Trade mail with a BBS on this machine through its folders",
             {{"zone", "ZONE", "the one with no suffix in OUTBOUND (default: this node's)"}},
             exchange_with_bbs}};
}

}  // namespace chesshive::cli
