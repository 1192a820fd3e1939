# Each test case, scenario and browser file is an entry of ctest. slow.cmake says which are left to CI.
find_package(Catch2 REQUIRED)
include(Catch)

chesshive_module(tests/support USES base Catch2::Catch2)
target_compile_definitions(support PRIVATE CHESSHIVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
chesshive_module(tests/simulator USES modes robot nlohmann_json::nlohmann_json LINKS fmt::fmt)
chesshive_module(tests/fuzz USES simulator cli wasm LINKS fmt::fmt LibArchive::LibArchive)
chesshive_module(tests/sysop USES support tosser nlohmann_json::nlohmann_json LINKS fmt::fmt)
target_compile_definitions(sysop PUBLIC CHESSHIVE_PROGRAM="$<TARGET_FILE:chesshive>")
add_dependencies(sysop chesshive)
# Test code is not optimised, since it would compile far longer than it runs.
set_property(TARGET support sysop fuzz APPEND PROPERTY COMPILE_OPTIONS -O0)

add_executable(chesshive-soak soak/main.cpp)
target_link_libraries(chesshive-soak PRIVATE simulator fmt::fmt Threads::Threads)
set_target_properties(chesshive-soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CHESSHIVE_FUZZ)
    add_executable(chesshive-fuzz fuzzer/main.cpp)
    target_link_libraries(chesshive-fuzz PRIVATE fuzz -fsanitize=fuzzer)
endif()

if(COMMAND chesshive_merge)
    chesshive_merge(merged-simulator simulator fuzz)
endif()

# chesshive_tests(FOLDER library...)
#
# Makes the program test_FOLDER of all that is under a folder, whose entries are named FOLDER/case.
# Where folders are merged, those that do not start the program all go into test_in-process.
function(chesshive_tests folder)
    set(name ${folder})
    if(COMMAND chesshive_merge AND NOT sysop IN_LIST ARGN)
        set(name in-process)
    endif()
    if(NOT TARGET test_${name})
        add_executable(test_${name})
        set_target_properties(test_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
        target_compile_options(test_${name} PRIVATE -O0)
        if(NOT CMAKE_CROSSCOMPILING)
            catch_discover_tests(test_${name} TEST_PREFIX ${name}/ TEST_LIST cases_of_${name}
                                 PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:"
                                            FAIL_REGULAR_EXPRESSION "No.test.cases.matched")
        endif()
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(test_${name} PRIVATE ${sources})
    target_link_libraries(test_${name} PRIVATE support fmt::fmt ${ARGN})
endfunction()

chesshive_tests(base)
chesshive_tests(engine duplicate nlohmann_json::nlohmann_json)
chesshive_tests(tosser tosser nlohmann_json::nlohmann_json)
chesshive_tests(hive hive nlohmann_json::nlohmann_json)
chesshive_tests(store store)
chesshive_tests(render render)
chesshive_tests(node simulator)
chesshive_tests(robot simulator)
chesshive_tests(modes simulator web door past)
chesshive_tests(parsers fuzz)
chesshive_tests(cli cli sysop Threads::Threads)
chesshive_tests(faults cli sysop simulator)
add_library(poison MODULE poison/iconv.cpp)
target_compile_definitions(test_faults PRIVATE POISON_LIBRARY="$<TARGET_FILE:poison>")
add_dependencies(test_faults poison)

# Only a hive of full size makes more unsealed moves than a sync holds.
add_test(NAME scenario/arbiter-gone-at-full-size COMMAND chesshive-soak arbiter-gone 4 1)
set_tests_properties(scenario/arbiter-gone-at-full-size PROPERTIES LABELS slow)

# The other scenarios are known only once their program is built.
file(GENERATE OUTPUT entries.cmake CONTENT "set(soak \"$<TARGET_FILE:chesshive-soak>\")
include(\"${CMAKE_CURRENT_SOURCE_DIR}/slow.cmake\")\n")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/entries.cmake)

set(demo ${CMAKE_CURRENT_BINARY_DIR}/demo)

# node_test(NAME FILE [ONLY pattern] [PROPERTIES name value...])
function(node_test name file)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "" ONLY PROPERTIES)
    list(TRANSFORM ARG_ONLY PREPEND --test-name-pattern=)
    add_test(NAME ${name} COMMAND node ${ARG_ONLY} ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION " pass 0\n"
                         SKIP_REGULAR_EXPRESSION "SKIPPED:" ${ARG_PROPERTIES}
                         ENVIRONMENT "CHESSHIVE=$<TARGET_FILE:chesshive>;CHESSHIVE_DEMO=${demo}")
endfunction()

node_test(promises/compare tests/promises/compare.test.mjs)
node_test(promises/replay tests/promises/replay.test.mjs PROPERTIES COST 20)

# The sanitizers have nothing to add to what a browser sees.
if(NOT CHESSHIVE_SANITIZE)
    include(browser/entries.cmake)
endif()
