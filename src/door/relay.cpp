#include "door/relay.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <set>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::door {
namespace {

// Each end first sends a few fields, each ended by a NUL. The rest is the caller's line.
using Greeting = std::vector<std::string>;

constexpr std::string_view relay_version = "2";
constexpr std::size_t longest_greeting = 8'192;
// Longer than the database may keep the listener waiting.
constexpr timeval greeting_patience{120, 0};

class UnixSocket {
public:
    explicit UnixSocket(int descriptor = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0))
        : descriptor_(descriptor) {
        if (descriptor_ < 0) {
            fail_on_file("make", "a socket");
        }
    }
    UnixSocket(const UnixSocket&) = delete;
    UnixSocket& operator=(const UnixSocket&) = delete;
    ~UnixSocket() { ::close(descriptor_); }

    int get() const { return descriptor_; }
    bool connect(const Path& path) const { return at(path, ::connect); }
    bool bind(const Path& path) const { return at(path, ::bind); }

    // An end that has gone shows itself at the next read.
    void greet(const Greeting& fields) const {
        std::string bytes;
        for (const auto& field : fields) {
            bytes.append(cut(field, '\0').first).push_back('\0');
        }
        ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    }

    // Byte by byte, so as to take nothing that follows it.
    std::optional<Greeting> hear(std::size_t count) const {
        ::setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &greeting_patience,
                     sizeof greeting_patience);
        Greeting fields;
        std::string field;
        for (std::size_t heard = 0; fields.size() < count; ++heard) {
            char byte = 0;
            if (heard == longest_greeting || ::read(descriptor_, &byte, 1) != 1) {
                return std::nullopt;
            }
            byte == '\0' ? fields.push_back(std::exchange(field, "")) : field.push_back(byte);
        }
        return fields;
    }

    // As the kernel knows it.
    std::optional<uid_t> peer() const {
        ucred peer{};
        socklen_t size = sizeof peer;
        return ::getsockopt(descriptor_, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0
                   ? std::optional{peer.uid}
                   : std::nullopt;
    }

private:
    bool at(const Path& path, int (*call)(int, const sockaddr*, socklen_t)) const {
        sockaddr_un address{AF_UNIX, {}};
        if (path.empty() || path.native().size() >= sizeof address.sun_path) {
            throw Failure{ExitCode::Usage, fmt::format("a socket's path has from 1 to {} bytes",
                                                       sizeof address.sun_path - 1)};
        }
        path.native().copy(address.sun_path, path.native().size());
        return call(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    }

    int descriptor_;
};

enum ArrivalField {
    Version,
    Emulated,
    Telnet,
    Seconds,
    Dropped,
    AliasName,
    FullName,
    InUtf8,
    OnlyNotice,
    FieldCount
};

Greeting greeting_of(const Arrival& arrival) {
    return {std::string{relay_version},
            std::to_string(static_cast<int>(arrival.drop.emulation)),
            arrival.drop.is_telnet ? "1" : "0",
            std::to_string(arrival.drop.time_left.count()),
            arrival.is_from_drop_file ? "1" : "0",
            arrival.drop.alias,
            arrival.drop.real_name,
            arrival.drop.is_in_utf8 ? "1" : "0",
            arrival.is_only_for_notice ? "1" : "0"};
}

Arrival arrival_from(const Greeting& fields, int line) {
    const auto emulation = parse_number<int>(fields[Emulated]);
    const auto seconds = parse_number<int>(fields[Seconds]);
    if (fields[Version] != relay_version || emulation < 0 ||
        emulation > static_cast<int>(Emulation::Utf8) || seconds < 0 ||
        seconds > longest_visit.count()) {
        throw Failure{ExitCode::BadData,
                      "the door's listener is of another version; start it again"};
    }
    return {{.handle = line,
             .is_telnet = fields[Telnet] == "1",
             .alias = fields[AliasName],
             .real_name = fields[FullName],
             .time_left = Duration{seconds.value_or(0)},
             .emulation = static_cast<Emulation>(emulation.value_or(0)),
             .is_in_utf8 = fields[InUtf8] == "1"},
            fields[Dropped] == "1",
            fields[OnlyNotice] == "1"};
}

void send_verdict(const UnixSocket& line, ExitCode code, const std::string& cause = "") {
    line.greet({std::to_string(static_cast<int>(code)), cause});
}

// A failure goes to the BBS if it comes before the visit, and else to our standard error.
ExitCode host_one(const UnixSocket& line, const Host& host) {
    bool is_accepted = false;
    try {
        if (const auto fields = line.hear(FieldCount)) {
            host(arrival_from(*fields, line.get()), [&] {
                is_accepted = true;
                send_verdict(line, ExitCode::Done);
            });
        }
        return ExitCode::Done;
    } catch (const std::exception& error) {
        const auto* const failure = dynamic_cast<const Failure*>(&error);
        const ExitCode code = failure != nullptr ? failure->code() : ExitCode::Software;
        if (is_accepted) {
            std::fputs(fmt::format("chesshive: {}\n", printable(error.what())).c_str(), stderr);
        } else {
            send_verdict(line, code, error.what());
        }
        return code;
    }
}

std::set<uid_t> allowed_ids(const std::vector<std::string>& users) {
    std::set<uid_t> ids{::geteuid()};
    for (const auto& user : users) {
        const passwd* const known = ::getpwnam(user.c_str());
        const auto id = known != nullptr ? known->pw_uid : parse_number<uid_t>(user);
        if (!id) {
            throw Failure{ExitCode::Usage, fmt::format("there is no Unix user \"{}\"", user)};
        }
        ids.insert(*id);
    }
    return ids;
}

// Anyone may connect, since each caller's user is then checked. So no group need be shared.
void open_to_all(const UnixSocket& listener, const Path& path) {
    if (is_socket(symlink_status(path))) {
        if (UnixSocket{}.connect(path)) {
            throw Failure{ExitCode::TryAgain, "something already listens at " + path.string()};
        }
        if (errno == ECONNREFUSED) {
            remove(path);
        }
    }
    const mode_t usual = ::umask(0111);
    const bool is_bound = listener.bind(path);
    ::umask(usual);
    if (!is_bound || ::listen(listener.get(), SOMAXCONN) != 0) {
        fail_on_file("listen at", path);
    }
}

}  // namespace

void listen_for_callers(const Path& socket, const std::vector<std::string>& users,
                        const std::function<void()>& on_listening, const Host& host) {
    const auto allowed = allowed_ids(users);
    const UnixSocket listener;
    open_to_all(listener, socket);
    std::signal(SIGCHLD, SIG_IGN);
    on_listening();
    for (;;) {
        const UnixSocket line{::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC)};
        if (const auto user = line.peer(); !user || !allowed.contains(*user)) {
            send_verdict(line, ExitCode::NoPermission,
                         "the door's listener was not started with --allow for this Unix user");
        } else if (const pid_t child = ::fork(); child < 0) {
            send_verdict(line, ExitCode::TryAgain, "the door's listener can start no process");
        } else if (child == 0) {
            ::close(listener.get());
            std::signal(SIGCHLD, SIG_DFL);
            ::_exit(static_cast<int>(host_one(line, host)));
        }
    }
}

void relay_caller(const Path& socket, const Arrival& arrival) {
    const UnixSocket line;
    if (!line.connect(socket)) {
        const std::string cause = std::strerror(errno);
        throw Failure{ExitCode::Unavailable,
                      fmt::format("cannot reach {}: {}. Is `chesshive door --listen` running?",
                                  socket.string(), cause)};
    }
    line.greet(greeting_of(arrival));
    const auto verdict = line.hear(2);
    const auto code = verdict ? parse_number<int>(verdict->front()) : std::nullopt;
    if (!code) {
        throw Failure{ExitCode::Unavailable, "no door answers at " + socket.string()};
    }
    if (*code != 0) {
        throw Failure{static_cast<ExitCode>(*code), verdict->back()};
    }
    // Telnet and the character set are the listener's business.
    Terminal{arrival.drop.handle, false, arrival.drop.emulation}.relay(line.get());
}

}  // namespace chesshive::door
