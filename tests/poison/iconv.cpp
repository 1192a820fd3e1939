// Preloaded into a run, this gives it a bug: it dies on converting any text that holds "POISON".
#include <dlfcn.h>

#include <csignal>
#include <cstring>

extern "C" std::size_t iconv(void* converter, char** in, std::size_t* in_left, char** out,
                             std::size_t* out_left) {
    if (in != nullptr && *in != nullptr && ::memmem(*in, *in_left, "POISON", 6) != nullptr) {
        std::raise(SIGSEGV);
    }
    const auto real = reinterpret_cast<decltype(&iconv)>(::dlsym(RTLD_NEXT, "iconv"));
    return real(converter, in, in_left, out, out_left);
}
