# Builds the engine for the pages, as engine.wasm and its base64, whatever the program's own target.
# Debian 12 has libc++ 14, which lacks the algorithms of std::ranges, so these sources use none.
find_program(CHESSHIVE_WASM_CXX clang++ REQUIRED NO_CMAKE_FIND_ROOT_PATH
             DOC "A Clang that can link for wasm32-wasi")
set(CHESSHIVE_WASM_INCLUDE /usr/include/wasm32-wasi CACHE PATH "The headers of wasi-libc and libc++")

file(GLOB_RECURSE wasm_sources CONFIGURE_DEPENDS engine/*.cpp base/text.cpp base/unicode.cpp)
list(FILTER wasm_sources EXCLUDE REGEX "/(perft|pgn_file).cpp$")
file(GLOB_RECURSE wasm_headers CONFIGURE_DEPENDS engine/*.hpp base/*.hpp)
find_path(CHESSHIVE_UTF8PROC_INCLUDE utf8proc.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# As one batch, so that libc++ is read once.
list(TRANSFORM wasm_sources REPLACE ".+" "#include \"\\0\"" OUTPUT_VARIABLE includes)
list(JOIN includes "\n" includes)
file(CONFIGURE OUTPUT wasm_batch.cpp CONTENT "@includes@\n" @ONLY)

# The stack goes first, so that an overflow is a trap and spoils nothing.
add_custom_command(
    OUTPUT engine.wasm engine.base64
    COMMAND ${CHESSHIVE_WASM_CXX} --target=wasm32-wasi -std=c++20 -Os -s -nostdlibinc
            -isystem ${CHESSHIVE_WASM_INCLUDE}/c++/v1 -isystem ${CHESSHIVE_WASM_INCLUDE}
            -idirafter ${CHESSHIVE_UTF8PROC_INCLUDE}
            -fno-exceptions -fconstexpr-steps=100000000 -mexec-model=reactor
            -Wl,--export=question_of_size,--export=answer,--stack-first,-z,stack-size=1048576
            -I ${PROJECT_SOURCE_DIR} wasm_batch.cpp -o engine.wasm
    COMMAND base64 --wrap=0 engine.wasm > engine.base64
    DEPENDS ${PROJECT_BINARY_DIR}/wasm_batch.cpp ${wasm_sources} ${wasm_headers})

# The same source for this machine, so that its compiler's warnings and the linter see it.
# utf8.cpp stands in for utf8proc, so no native program may link it.
chesshive_module(engine/wasm EXCEPT /utf8.cpp$ USES duplicate)
add_library(wasm-utf8 OBJECT EXCLUDE_FROM_ALL engine/wasm/utf8.cpp)
