# What `make test` and the sanitizers leave to CI's full run. ctest reads this file itself, and
# starts the entries that cost most first.

# The beginnings of the names of test cases that repeat the same paths a great many times.
set(sweeps
    "faults/a run is killed at each"
    "faults/the disk fills at each"
    "faults/the power fails in a run"
    "modes/a command costs the same after"
    "modes/a member's entries each cost the same"
    "modes/a move's run does not read each"
    "modes/nodes with and without any one mode"
    "modes/only the owner"
    "modes/stockfish plays the first move of each"
    "modes/the work of a run does not grow"
    "modes/three people who call once a day"
    "robot/the answer to every verb"
    "robot/the board and the legal moves of any position")
set(quick_scenarios duels modes-harsh-network succession tournaments)

list(JOIN sweeps "|" pattern)
foreach(case IN LISTS cases_of_faults cases_of_modes cases_of_robot)
    if(case MATCHES "^(${pattern})")
        set_tests_properties("${case}" PROPERTIES LABELS slow COST 40)
    endif()
endforeach()

execute_process(COMMAND ${soak} list OUTPUT_VARIABLE listed)
string(REGEX MATCHALL "[^\n]+" scenarios "${listed}")
# A quick scenario that the program does not list fails, and so does a program that was not built.
list(REMOVE_ITEM scenarios ${quick_scenarios})
foreach(name IN LISTS quick_scenarios scenarios)
    add_test(scenario/${name} ${soak} quick ${name})
    set_tests_properties(scenario/${name} PROPERTIES LABELS in-process COST 5)
endforeach()
foreach(name IN LISTS scenarios)
    set_tests_properties(scenario/${name} PROPERTIES LABELS slow)
endforeach()
