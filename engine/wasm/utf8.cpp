// The two functions of utf8proc that the engine's text needs, since the library has no build for
// WebAssembly. A browser hands over nothing but whole, valid UTF-8.
#include <utf8proc.h>

#include <bit>

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t* str, utf8proc_ssize_t strlen,
                                  utf8proc_int32_t* codepoint_ref) {
    const int ones = std::countl_one(str[0]);
    if (ones == 1 || ones > strlen) {
        return UTF8PROC_ERROR_INVALIDUTF8;
    }
    *codepoint_ref = str[0] & 0x7F >> ones;
    for (int index = 1; index < ones; ++index) {
        *codepoint_ref = *codepoint_ref << 6 | (str[index] & 0x3F);
    }
    return ones == 0 ? 1 : ones;
}

utf8proc_ssize_t utf8proc_encode_char(utf8proc_int32_t codepoint, utf8proc_uint8_t* dst) {
    const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>(codepoint)));
    const int length = bits < 8 ? 1 : (bits + 3) / 5;
    for (int index = length - 1; index > 0; --index, codepoint >>= 6) {
        dst[index] = static_cast<utf8proc_uint8_t>(0x80 | (codepoint & 0x3F));
    }
    dst[0] = static_cast<utf8proc_uint8_t>(codepoint | (length > 1 ? 0xFF00 >> length : 0));
    return length;
}
