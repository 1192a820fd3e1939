if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Without it, a file of 2 GiB or a folder with 64-bit inode numbers cannot be read.
    add_compile_definitions(_FILE_OFFSET_BITS=64)
    # Notes on how GCC 6 passed arguments.
    add_compile_options(-Wno-psabi)
endif()

# chesshive_module(FOLDER [AS target] [EXCEPT pattern] [USES target...] [LINKS library...])
#
# Makes a library of a folder. Its headers are included as "name/header.hpp" and are visible only
# to targets that name it under USES, so that a forbidden include fails to build.
function(chesshive_module folder)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "AS;EXCEPT" "USES;LINKS")
    get_filename_component(name ${folder} NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    if(ARG_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${ARG_EXCEPT})
    endif()
    set(view ${PROJECT_BINARY_DIR}/include/${name})
    string(REGEX REPLACE "^(src|tests|bench)/(.*)" "\\2" included_as ${folder})
    cmake_path(GET included_as PARENT_PATH parent)
    file(MAKE_DIRECTORY ${view}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${included_as} SYMBOLIC)
    if(ARG_AS)
        set(name ${ARG_AS})
    endif()
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${view})
    target_link_libraries(${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
endfunction()

# chesshive_mode(NAME [USES mode...])
#
# Makes a library of src/modes/NAME, which sees no other mode but those that it names. It defines
# `void add_NAME(node::Modes&)`. The node asks its modes in the order of these calls.
function(chesshive_mode mode)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES")
    list(TRANSFORM ARG_USES PREPEND mode-)
    chesshive_module(src/modes/${mode} AS mode-${mode} USES modes-common ${ARG_USES}
                     LINKS fmt::fmt nlohmann_json::nlohmann_json)
    set(all_modes ${all_modes} ${mode} PARENT_SCOPE)
endfunction()

# Makes the library `modes`, which has all that were named so far.
function(chesshive_all_modes)
    foreach(mode ${all_modes})
        string(APPEND declarations "void add_${mode}(node::Modes& all);\n")
        string(APPEND calls "    add_${mode}(all);\n")
    endforeach()
    configure_file(src/modes/all/modes.cpp.in modes.cpp @ONLY)
    list(TRANSFORM all_modes PREPEND mode-)
    chesshive_module(src/modes/all AS modes USES modes-common ${all_modes})
    target_sources(modes PRIVATE ${PROJECT_BINARY_DIR}/modes.cpp)
endfunction()
