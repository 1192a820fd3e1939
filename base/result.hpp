// The project's one result type: a value, or the reason why there is none.
#pragma once

#include <string>
#include <utility>
#include <variant>

namespace chesshive {

// A cause in words that complete a sentence: lower case, no full stop.
struct Error {
    std::string message;
};

// The value of an operation that only succeeds or is refused.
struct Done {};

// For input that may be wrong. A failure of the machine is an exception: see failure.hpp.
template <class T, class E = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(E error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    const E& error() const { return std::get<1>(state_); }

private:
    std::variant<T, E> state_;
};

}  // namespace chesshive
