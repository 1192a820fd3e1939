# Builds the engine for the pages, as engine.wasm and its base64, whatever the program's own target.
find_program(CHESSHIVE_WASM_CXX clang++-16 REQUIRED NO_CMAKE_FIND_ROOT_PATH
             DOC "A Clang that can link for wasm32-wasi")
set(CHESSHIVE_WASM_INCLUDE /usr/include/wasm32-wasi CACHE PATH "The headers of wasi-libc and libc++")

set(wasm_sources wasm/exports.cpp base/text.cpp engine/bitboard.cpp engine/fen.cpp engine/game.cpp
    engine/notation.cpp engine/position.cpp engine/spelling.cpp engine/typed_move.cpp)
list(TRANSFORM wasm_sources PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB wasm_headers CONFIGURE_DEPENDS engine/*.hpp base/*.hpp)

add_custom_command(
    OUTPUT engine.wasm engine.base64
    COMMAND ${CHESSHIVE_WASM_CXX} --target=wasm32-wasi -std=c++20 -Os -s -nostdlibinc
            -isystem ${CHESSHIVE_WASM_INCLUDE}/c++/v1 -isystem ${CHESSHIVE_WASM_INCLUDE}
            -fno-exceptions -fconstexpr-steps=100000000 -mexec-model=reactor
            -Wl,--export=question_of_size,--export=read_typed_move
            -I ${PROJECT_SOURCE_DIR} ${wasm_sources} -o engine.wasm
    COMMAND base64 --wrap=0 engine.wasm > engine.base64
    DEPENDS ${wasm_sources} ${wasm_headers})

# The same source for this machine, so that its compiler's warnings and the linter see it.
chesshive_module(wasm USES engine)
