# What `make test` and the sanitizers leave to CI's full run. ctest reads this file itself, and
# starts the entries that cost most first.

# The beginnings of the names of test cases that repeat the same paths a great many times.
set(sweeps
    "a run is killed at each"
    "a run is killed at random"
    "any order and any duplication"
    "an idle run reads no player"
    "a move's run only ranks"
    "a duel is what the rules make"
    "daily callers with three duels"
    "a player's page leads to every game"
    "somebody alone has a move at every call"
    "a notice and the post in the news echo"
    "the disk fills at each"
    "the power fails in a run"
    "a command costs the same after"
    "a member's entries each cost the same"
    "nodes with and without any one mode"
    "only the owner"
    "stockfish plays the first move of each"
    "the work of a run does not grow"
    "three people who call once a day"
    "the answer to every verb"
    "the board and the legal moves of any position")
set(quick_scenarios duels fair-results modes-harsh-network succession tournaments)

list(JOIN sweeps "|" pattern)
foreach(case IN LISTS cases_of_faults cases_of_modes cases_of_node cases_of_robot
                      cases_of_in-process)
    if(case MATCHES "^[^/]+/(${pattern})")
        set_tests_properties("${case}" PROPERTIES LABELS slow COST 40)
    endif()
endforeach()

execute_process(COMMAND ${soak} list OUTPUT_VARIABLE listed)
string(REGEX MATCHALL "[^\n]+" scenarios "${listed}")
# A quick scenario that the program does not list fails, and so does a program that was not built.
list(REMOVE_ITEM scenarios ${quick_scenarios})
foreach(name IN LISTS quick_scenarios scenarios)
    add_test(scenario/${name} ${soak} quick ${name})
    set_tests_properties(scenario/${name} PROPERTIES COST 5)
endforeach()
foreach(name IN LISTS scenarios)
    set_tests_properties(scenario/${name} PROPERTIES LABELS slow)
endforeach()
