// Texts as libsodium takes them.
#pragma once

#include <string>
#include <string_view>

namespace chesshive::hive {

inline const unsigned char* readable(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline unsigned char* writable(std::string& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

}  // namespace chesshive::hive
