find_package(Catch2 REQUIRED)

chesshive_module(tests/support USES base Catch2::Catch2)
target_compile_definitions(support PRIVATE CHESSHIVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(support PRIVATE -O0)

# These repeat the same paths thousands of times, which under the sanitizers takes minutes.
if(CHESSHIVE_SANITIZE)
    set(test_filter "~[.]" "~a run is killed*" "~the answer to every verb*" "~only the owner*"
        "~a command costs the same after*" "~a member's entries each cost the same*"
        "~the work of a run does not grow*" "~nodes with and without any one mode*"
        "~the board and the legal moves of any position*")
endif()

# One test program for each folder. Test code is not optimised, since it would compile far longer
# than it runs.
function(chesshive_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE support fmt::fmt ${ARGN})
    target_compile_options(test_${folder} PRIVATE -O0)
    add_test(NAME ${folder} COMMAND test_${folder} ${test_filter})
endfunction()

chesshive_tests(base)
chesshive_tests(engine duplicate nlohmann_json::nlohmann_json)
chesshive_tests(tosser tosser nlohmann_json::nlohmann_json)

chesshive_module(tests/simulator USES modes robot nlohmann_json::nlohmann_json LINKS fmt::fmt)
add_executable(chesshive-soak soak/main.cpp)
target_link_libraries(chesshive-soak PRIVATE simulator fmt::fmt Threads::Threads)
set_target_properties(chesshive-soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

chesshive_tests(hive hive nlohmann_json::nlohmann_json)
chesshive_tests(store store)
chesshive_tests(render render)
chesshive_tests(node simulator)
chesshive_tests(robot simulator)
chesshive_tests(modes simulator web door past)
add_custom_target(in-process-tests)
add_dependencies(in-process-tests test_base test_engine test_tosser test_hive test_store
                 test_render test_node test_robot test_modes chesshive-soak)
if(CHESSHIVE_SANITIZE)
    foreach(scenario succession modes-harsh-network duels tournaments)
        add_test(NAME ${scenario} COMMAND chesshive-soak quick ${scenario})
    endforeach()
else()
    add_test(NAME scenarios COMMAND chesshive-soak quick)
    # Only a hive of full size makes more unsealed moves than a sync holds.
    add_test(NAME without-arbiter COMMAND chesshive-soak arbiter-gone 4 1)
endif()

chesshive_module(tests/fuzz USES simulator cli wasm LINKS fmt::fmt LibArchive::LibArchive)
if(CHESSHIVE_FUZZ)
    add_executable(chesshive-fuzz fuzzer/main.cpp)
    target_link_libraries(chesshive-fuzz PRIVATE fuzz -fsanitize=fuzzer)
endif()

chesshive_module(tests/sysop USES support tosser nlohmann_json::nlohmann_json LINKS fmt::fmt)
target_compile_definitions(sysop PUBLIC CHESSHIVE_PROGRAM="$<TARGET_FILE:chesshive>")
target_compile_options(sysop PRIVATE -O0)
add_dependencies(sysop chesshive)
chesshive_tests(cli cli sysop Threads::Threads)
chesshive_tests(faults fuzz sysop)
add_library(poison MODULE poison/iconv.cpp)
target_compile_definitions(test_faults PRIVATE POISON_LIBRARY="$<TARGET_FILE:poison>")
add_dependencies(test_faults poison)

add_test(NAME promises WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND node --test tests/promises/compare.test.mjs tests/promises/replay.test.mjs)
set_tests_properties(promises PROPERTIES ENVIRONMENT "CHESSHIVE=$<TARGET_FILE:chesshive>")

# The sanitizers have nothing to add to what a browser sees.
if(NOT CHESSHIVE_SANITIZE)
    set(demo ${CMAKE_CURRENT_BINARY_DIR}/demo)
    add_test(NAME demo-folder COMMAND ${CMAKE_COMMAND} -E rm -rf ${demo})
    add_test(NAME demo COMMAND chesshive-demo $<TARGET_FILE:chesshive> ${demo})
    add_test(NAME browser COMMAND npm test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set(main_paths analysis duplicate game live modes updates)
    list(TRANSFORM main_paths REPLACE ".+" "tests/browser/\\0.test.mjs")
    add_test(NAME firefox COMMAND node --test --test-concurrency=1 ${main_paths}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(demo-folder PROPERTIES FIXTURES_SETUP empty)
    set_tests_properties(demo PROPERTIES FIXTURES_REQUIRED empty FIXTURES_SETUP demo)
    # These are the longest, so they start as soon as they can.
    set_tests_properties(demo-folder demo browser PROPERTIES COST 1000)
    set_tests_properties(browser firefox PROPERTIES FIXTURES_REQUIRED demo
                         ENVIRONMENT "CHESSHIVE=$<TARGET_FILE:chesshive>;CHESSHIVE_DEMO=${demo}")
    set_property(TEST firefox APPEND PROPERTY ENVIRONMENT CHESSHIVE_BROWSER=firefox)
endif()
