#include "cli/trial_runs.hpp"

#include <fmt/core.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <climits>
#include <cstdlib>
#include <span>

#include "node/mail/toss.hpp"
#include "tosser/bundle.hpp"

namespace chesshive::cli {
namespace {

// A trial that computes for longer is taken to hang.
constexpr rlimit trial_seconds{300, 300};

// A Failure is the fault of the machine, and not of the work.
bool survives(const std::function<void()>& work) {
    const pid_t child = ::fork();
    if (child == 0) {
        constexpr rlimit no_core{};
        ::setrlimit(RLIMIT_CORE, &no_core);
        ::setrlimit(RLIMIT_CPU, &trial_seconds);
        try {
            work();
        } catch (const Failure&) {
            std::_Exit(0);
        } catch (const std::exception&) {
            std::_Exit(1);
        }
        std::_Exit(0);
    }
    int status = 0;
    return child < 0 || ::waitpid(child, &status, 0) < 0 || status == 0;
}

void print_line(std::string_view text) {
    print(printable(text) + '\n');
}

// Lets a run read the inbound, and change nothing.
class ReadOnlyMailbox : public ftn::FolderMailbox, public node::Log {
public:
    using FolderMailbox::FolderMailbox;

    void remove(const std::string& /*file*/) override {}
    std::string reject(const std::string& file) override { return file; }
    void set_aside(std::uint32_t /*serial*/, std::string_view /*packet*/) override {}
};

class DryRunMailbox : public ReadOnlyMailbox {
public:
    using ReadOnlyMailbox::ReadOnlyMailbox;

    bool send(Address link, std::uint32_t /*serial*/, std::string_view bytes) override {
        const auto packet = *ftn::read_packet(bytes);
        for (const auto& packed : packet.messages) {
            const auto message = read_message(packed, packet.header, ftn::Charset::cp437());
            print_line(fmt::format("for {}: to {}: {}", link.text(),
                                   message.area.value_or(message.to), message.subject));
        }
        return true;
    }

    void info(std::string_view text) override { print_line(text); }
    void warn(std::string_view text) override { print_line(fmt::format("warning: {}", text)); }
};

// Shows a run only some of the inbound.
class PartialMailbox : public ReadOnlyMailbox {
public:
    PartialMailbox(const ftn::Folders& folders, std::span<const Path> files)
        : ReadOnlyMailbox(folders) {
        for (const auto& file : files) {
            names_.push_back(file.filename());
        }
    }

    std::vector<std::string> waiting() override { return names_; }
    bool send(Address /*link*/, std::uint32_t /*serial*/, std::string_view /*packet*/) override {
        return true;
    }
    void info(std::string_view /*text*/) override {}
    void warn(std::string_view /*text*/) override {}

private:
    std::vector<std::string> names_;
};

// The same for the same bytes, so that writing a packet twice does no harm.
std::string name_for(std::string_view packet) {
    return hive::to_hex(hive::hash(packet).raw().substr(0, 4)) + ".pkt";
}

// The suspects are the requests that wait in the database, and then the files in the inbound.
class CrashRecovery {
public:
    CrashRecovery(Home& home, node::Correspondent& correspondent)
        : home_(home),
          correspondent_(correspondent),
          requests_(home.store.mail.requests()),
          files_(ftn::finished_files(home.config.folders.inbound)) {}

    // Says whether it found a suspect that kills, and has removed it or narrowed it down.
    bool find_culprit() {
        std::size_t harmless = 0;
        std::size_t fatal = requests_.size() + files_.size();
        if (fatal == 0 || survives_first(fatal) || !survives_first(harmless)) {
            return false;
        }
        while (fatal - harmless > 1) {
            const auto middle = (harmless + fatal) / 2;
            (survives_first(middle) ? harmless : fatal) = middle;
        }
        if (harmless < requests_.size()) {
            reject_request(requests_[harmless]);
            return true;
        }
        const Path& file = files_[harmless - requests_.size()];
        if (!split(file)) {
            reject(home_.node, file.filename(), "reading it kills the run");
        }
        return !exists(file);
    }

private:
    bool survives_first(std::size_t count) {
        store::Store copy{"", Database::Open::Create};
        home_.store.database.copy_to(copy.database);
        const auto requests = std::min(count, requests_.size());
        PartialMailbox mailbox{home_.config.folders, std::span{files_}.first(count - requests)};
        return survives([&] {
            for (const auto& request : std::span{requests_}.subspan(requests)) {
                copy.mail.remove_request(request.seq);
            }
            node::Node twin = home_.node.twin(copy, mailbox, mailbox);
            node::run(twin, correspondent_);
        });
    }

    void reject_request(const store::Request& request) {
        const std::string name = name_for(request.packet);
        constexpr std::string_view cause =
            "answering it kills the run; its sender must write again";
        write_file(home_.config.folders.bad / name, request.packet);
        home_.store.mail.record_rejected(name, cause);
        home_.store.mail.remove_request(request.seq);
        home_.log.warn(fmt::format("a netmail is kept in bad/ as {}: {}", name, cause));
    }

    // Puts the halves of its packets in a file's place. False if it is not several messages.
    bool split(const Path& file) {
        const auto read = [&] {
            const auto bytes = home_.mailbox.read(file.filename());
            return bytes ? ftn::read_mail_file(*bytes) : bytes.error();
        };
        if (!survives(read)) {
            return false;
        }
        const auto packets = read();
        if (!packets || packets->empty() ||
            (packets->size() == 1 && packets->front().messages.size() < 2)) {
            return false;
        }
        // The inbound is tossed in order of time.
        auto time = last_write_time(file);
        for (const auto& [header, all] : *packets) {
            const std::span messages{all};
            for (const auto half :
                 {messages.first(all.size() / 2), messages.subspan(all.size() / 2)}) {
                std::string packed;
                for (const auto& message : half) {
                    packed += pack_message(message);
                }
                const std::string packet = write_packet(header, home_.node.now(), packed);
                const Path part = file.parent_path() / name_for(packet);
                write_file(part, packet);
                last_write_time(part, time);
                time += std::chrono::microseconds{half.size()};
            }
        }
        return std::filesystem::remove(file);
    }

    Home& home_;
    node::Correspondent& correspondent_;
    std::vector<store::Request> requests_;
    std::vector<Path> files_;
};

}  // namespace

void dry_run(Home& home, node::Correspondent& correspondent) {
    print("A dry run, which changes nothing. A real one would do this:\n");
    if (!home.config.mailer.empty()) {
        print_line("poll with " + home.config.mailer.front());
    }
    store::Store copy{"", Database::Open::Create};
    home.store.database.copy_to(copy.database);
    DryRunMailbox mailbox{home.config.folders};
    node::Node twin = home.node.twin(copy, mailbox, mailbox);
    node::run(twin, correspondent);
    print(fmt::format("publish {} changed games\n", copy.games.stale(INT_MAX).size()));
}

int run_warily(Home& home, node::Correspondent& correspondent) {
    const Path marker = home.folder / "chesshive.running";
    if (exists(marker)) {
        home.node.problems.attempt("crash recovery", [&] {
            while (CrashRecovery{home, correspondent}.find_culprit()) {
            }
        });
    }
    write_file(marker, "", Keeping::Derived);
    const int sent = node::run(home.node, correspondent);
    std::filesystem::remove(marker);
    return sent;
}

}  // namespace chesshive::cli
