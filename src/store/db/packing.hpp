// Many small values in one blob, where a row for each would cost far more than the values do.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

// Numbers take seven bits to a byte, the lowest first. A text follows its length.
class Packer {
public:
    template <class... Values>
    void put(const Values&... values) {
        (put_one(values), ...);
    }

    Blob blob() const { return {bytes_}; }

private:
    void put_one(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7) {
            bytes_ += static_cast<char>(number | 0x80);
        }
        bytes_ += static_cast<char>(number);
    }
    void put_one(std::string_view text) {
        put_one(text.size());
        bytes_ += text;
    }
    void put_one(Time time) { put_one(time.time_since_epoch().count()); }
    void put_one(Address address) { put(address.zone, address.net, address.node, address.point); }

    std::string bytes_;
};

// Gives back what a Packer was given, if it is asked in the same order.
class Unpacker {
public:
    Unpacker(const Database& database, std::optional<std::string> bytes)
        : database_(database), bytes_(std::move(bytes).value_or("")) {}

    // False at the end.
    template <class... Values>
    bool next(Values&... values) {
        if (at_ == bytes_.size()) {
            return false;
        }
        (read(values), ...);
        return true;
    }

private:
    std::string_view take(std::uint64_t count) {
        if (count > bytes_.size() - at_) {
            database_.fail_as_damaged("a stored list is cut short");
        }
        const auto size = static_cast<std::size_t>(count);
        return {bytes_.data() + std::exchange(at_, at_ + size), size};
    }

    std::uint64_t take_number() {
        std::uint64_t number = 0;
        for (int shift = 0, byte = 0x80; byte >= 0x80 && shift < 64; shift += 7) {
            byte = static_cast<unsigned char>(take(1).front());
            number |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
        }
        return number;
    }

    template <std::integral Number>
    void read(Number& number) {
        number = static_cast<Number>(take_number());
    }
    void read(std::string_view& text) { text = take(take_number()); }
    void read(std::string& text) { text = take(take_number()); }
    void read(Time& time) { time = Time{Duration{take_number()}}; }
    void read(Address& address) {
        for (auto* const field : {&address.zone, &address.net, &address.node, &address.point}) {
            read(*field);
        }
    }

    const Database& database_;
    std::string bytes_;
    std::size_t at_ = 0;
};

}  // namespace chesshive::store
