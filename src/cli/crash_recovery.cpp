#include "cli/crash_recovery.hpp"

#include <fmt/core.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cstdlib>
#include <span>

#include "node/mail/toss.hpp"
#include "tosser/bundle.hpp"

namespace chesshive::cli {
namespace {

namespace fs = std::filesystem;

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

// Shows a run only some of the inbound, and lets it change nothing.
class PartialMailbox : public ftn::FolderMailbox, public node::Log {
public:
    PartialMailbox(const ftn::Folders& folders, std::span<const Path> files)
        : FolderMailbox(folders) {
        for (const auto& file : files) {
            names_.push_back(file.filename());
        }
    }

    std::vector<std::string> waiting() override { return names_; }
    void remove(const std::string& /*file*/) override {}
    std::string reject(const std::string& file) override { return file; }
    bool send(Address /*link*/, std::uint32_t /*serial*/, std::string_view /*packet*/) override {
        return true;
    }
    void set_aside(std::uint32_t /*serial*/, std::string_view /*packet*/) override {}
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
    bool hold() {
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
            condemn(requests_[harmless]);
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

    void condemn(const store::Request& request) {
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
                const std::string packet = write_packet(header, home_.node.clock(), packed);
                const Path part = file.parent_path() / name_for(packet);
                write_file(part, packet);
                last_write_time(part, time);
                time += std::chrono::microseconds{half.size()};
            }
        }
        return fs::remove(file);
    }

    Home& home_;
    node::Correspondent& correspondent_;
    std::vector<store::Request> requests_;
    std::vector<Path> files_;
};

}  // namespace

int run_warily(Home& home, node::Correspondent& correspondent) {
    const Path marker = home.folder / "chesshive.running";
    if (exists(marker)) {
        home.node.problems.attempt("inquest", [&] {
            while (CrashRecovery{home, correspondent}.hold()) {
            }
        });
    }
    write_file(marker, "", Keeping::Derived);
    const int sent = node::run(home.node, correspondent);
    fs::remove(marker);
    return sent;
}

}  // namespace chesshive::cli
