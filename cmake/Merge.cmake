# The sanitizers' build, which the linter reads too, compiles many folders as one batch. Most of a
# batch's time goes on the libraries' headers and templates, which are then read and expanded once.
# So a file-local name must be unique in its namespace. The usual build enforces the layers.

# chesshive_merge(NAME library...)
#
# Moves the sources of some libraries into a new one, to which they then lead.
function(chesshive_merge name)
    add_library(${name} STATIC)
    set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
    foreach(part ${ARGN})
        get_target_property(sources ${part} SOURCES)
        get_target_property(links ${part} LINK_LIBRARIES)
        list(REMOVE_ITEM links ${ARGN})
        target_sources(${name} PRIVATE ${sources})
        target_link_libraries(${name} PRIVATE ${links})
        target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${part},INCLUDE_DIRECTORIES>)
        target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${part},COMPILE_DEFINITIONS>)
        set_target_properties(${part} PROPERTIES SOURCES ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp
                              EXPORT_COMPILE_COMMANDS OFF)
        target_link_libraries(${part} INTERFACE ${name})
    endforeach()
endfunction()

list(TRANSFORM all_modes PREPEND mode- OUTPUT_VARIABLE mode_targets)
chesshive_merge(merged-above render commands robot site web door modes-common ${mode_targets} modes cli)
chesshive_merge(merged-node tosser hive store node)
chesshive_merge(merged-engine base engine duplicate wasm)
