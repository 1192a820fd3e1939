cmake_minimum_required(VERSION 3.20)
project(ChessHive VERSION 0.3.0 LANGUAGES CXX)

option(CHESSHIVE_TESTS "Build the tests" ON)
option(CHESSHIVE_WERROR "Treat compiler warnings as errors" OFF)
option(CHESSHIVE_SANITIZE "Build with ASan and UBSan; it needs Clang" OFF)
option(CHESSHIVE_FUZZ "Build the fuzzer; it needs Clang" OFF)
option(CMAKE_UNITY_BUILD "Compile each folder in batches, which is far faster from nothing" ON)

set(CMAKE_UNITY_BUILD_BATCH_SIZE 25)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Or a library would wait for those that it uses to be compiled.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # It takes each source of a batch for a header.
    add_compile_options(-Wno-subobject-linkage)
    # It reports these inside correct std::string, std::optional and std::variant code
    # (bugs 105329, 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CHESSHIVE_WERROR)
    add_compile_options(-Werror)
endif()
if(CHESSHIVE_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                        -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/cmake/sanitizer-ignorelist.txt)
    add_link_options(-fsanitize=address,undefined)
endif()
if(CHESSHIVE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS locale program_options)
find_package(date REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

include(cmake/Modules.cmake)

chesshive_module(base LINKS fmt::fmt PkgConfig::Utf8proc)
chesshive_module(engine EXCEPT /engine/[a-z]+/[^/]+$ USES base)
chesshive_module(engine/duplicate USES engine)
chesshive_module(tosser USES base LINKS Boost::locale ICU::uc fmt::fmt LibArchive::LibArchive)
chesshive_module(src/hive USES engine LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::Sodium
                 simdjson::simdjson)
chesshive_module(src/store USES hive LINKS fmt::fmt SQLite::SQLite3)
chesshive_module(src/node USES store tosser
                 LINKS Boost::program_options fmt::fmt date::date-tz Threads::Threads)
chesshive_module(src/render USES node duplicate LINKS fmt::fmt nlohmann_json::nlohmann_json)
chesshive_module(src/commands USES render LINKS fmt::fmt nlohmann_json::nlohmann_json)
chesshive_module(src/robot USES commands LINKS fmt::fmt nlohmann_json::nlohmann_json)
chesshive_module(src/site USES render LINKS fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
chesshive_module(src/web USES commands
                 LINKS Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
chesshive_module(src/door USES commands LINKS fmt::fmt nlohmann_json::nlohmann_json)

chesshive_module(src/modes/common AS modes-common USES commands site door LINKS fmt::fmt)
chesshive_mode(vote)
chesshive_mode(team USES vote chat)
chesshive_mode(draws)
chesshive_mode(chat)
chesshive_mode(puzzle)
chesshive_mode(analysis)
chesshive_mode(club USES puzzle draws)
chesshive_mode(duels USES draws)
chesshive_mode(live USES club duels)
chesshive_mode(tournaments USES duels credits)
chesshive_mode(credits USES vote)
chesshive_mode(masks)
chesshive_all_modes()

chesshive_module(src/cli USES modes robot web door
                 LINKS Boost::program_options fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(cli PRIVATE CHESSHIVE_VERSION="${PROJECT_VERSION}")

include(cmake/Wasm.cmake)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS templates/*)
add_custom_command(
    OUTPUT built_in.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/templates -DOUTPUT=built_in.cpp
            -DBUILT=${PROJECT_BINARY_DIR}/engine.base64 -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${templates} engine.base64 cmake/Embed.cmake)
target_sources(render PRIVATE built_in.cpp)
set_source_files_properties(${PROJECT_BINARY_DIR}/built_in.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -Wno-overlength-strings)

add_executable(chesshive src/main.cpp)
target_link_libraries(chesshive PRIVATE cli)

add_executable(chesshive-demo demo/club.cpp demo/demo.cpp demo/duels.cpp demo/network.cpp
               demo/small_board.cpp demo/together.cpp)
target_link_libraries(chesshive-demo PRIVATE modes fmt::fmt nlohmann_json::nlohmann_json
                      Threads::Threads)

add_executable(chesshive-corpus EXCLUDE_FROM_ALL bench/corpus.cpp)
target_link_libraries(chesshive-corpus PRIVATE hive tosser fmt::fmt nlohmann_json::nlohmann_json)

chesshive_module(bench/past USES modes LINKS fmt::fmt nlohmann_json::nlohmann_json)
add_executable(chesshive-history EXCLUDE_FROM_ALL bench/history.cpp)
target_link_libraries(chesshive-history PRIVATE cli past fmt::fmt nlohmann_json::nlohmann_json)

add_executable(chesshive-matches EXCLUDE_FROM_ALL bench/matches.cpp)
target_link_libraries(chesshive-matches PRIVATE engine fmt::fmt)

if(CHESSHIVE_SANITIZE AND NOT CHESSHIVE_FUZZ)
    include(cmake/Merge.cmake)
endif()
include(cmake/Package.cmake)

if(CHESSHIVE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
