#include "sysop/sysop.hpp"

#include <fmt/format.h>

#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {

Exit chesshive(Arguments arguments) {
    arguments.insert(arguments.begin(), CHESSHIVE_PROGRAM);
    return run_program({arguments});
}

Sysop::Sysop(const std::string& at, Arguments more, std::string release)
    : program(std::move(release)), address(Address::parse(at).value()) {
    more.insert(more.begin(),
                {"init", "--address", at, "--link", boss.text() + ",PW", "--timezone", "UTC"});
    next_steps = (*this)(more);
}

Arguments Sysop::command(Arguments arguments) const {
    arguments.insert(arguments.begin(), {program, "--home", home, "--now", format_time(now)});
    return arguments;
}

Exit Sysop::attempt(Arguments arguments) const {
    return run_program({command(std::move(arguments))});
}

void Sysop::become(const Path& other) const {
    remove_all(home);
    copy(other, home, std::filesystem::copy_options::recursive);
}

std::string Sysop::operator()(const Arguments& arguments) const {
    const auto outcome = attempt(arguments);
    if (outcome.exit_code != 0) {
        throw std::runtime_error{arguments.front() + " failed: " + outcome.output + outcome.errors};
    }
    return outcome.output;
}

Json Sysop::json(Arguments arguments) const {
    arguments.emplace_back("--json");
    return Json::parse((*this)(arguments));
}

void Sysop::configure(const std::string& line) const {
    write_file(home / "chesshive.conf", read_file(home / "chesshive.conf") + line + '\n',
               Keeping::Secret);
}

void Sysop::deliver(const ftn::PackedMessage& message) {
    write_file(home / fmt::format("inbound/{:08x}.pkt", ++serial_),
               ftn::write_packet({boss, address, "PW"}, now, pack_message(message)),
               Keeping::Derived);
}

void Sysop::receive(const std::string& from, const std::string& text, const std::string& subject) {
    deliver(ftn::compose_netmail({{999, 2, 115}, from, subject, text, now, serial_},
                                 {"ChessHive", address, ftn::Charset::cp437()}));
}

void Sysop::receive_reply(const std::string& from, const std::string& text) {
    if (!last_subjects_.contains(from)) {
        receive(from, "STATS");
        (*this)({"run"});
        send();
    }
    receive(from, text, "Re: " + last_subjects_.at(from));
}

std::vector<ftn::Message> Sysop::send(const std::vector<Sysop*>& others) {
    std::vector<ftn::Message> netmail;
    for (const auto& file : ftn::finished_files(home / "outbox/999.1.100.0")) {
        const auto packet = *ftn::read_packet(read_file(file));
        for (const auto& packed : packet.messages) {
            auto message = read_message(packed, packet.header, ftn::Charset::cp437());
            for (Sysop* other : message.area ? others : std::vector<Sysop*>{}) {
                other->deliver(packed);
            }
            if (!message.area) {
                last_subjects_[message.to] = message.subject;
                netmail.push_back(std::move(message));
            }
        }
        remove(file);
    }
    return netmail;
}

}  // namespace chesshive::test
