if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Without it, a file of 2 GiB or a folder with 64-bit inode numbers cannot be read.
    add_compile_definitions(_FILE_OFFSET_BITS=64)
    # Notes on how GCC 6 passed arguments.
    add_compile_options(-Wno-psabi)
endif()

# chesshive_module(FOLDER [EXCEPT pattern] [USES target...] [LINKS library...])
#
# Makes a library of a folder. Its headers are included as "name/header.hpp" and are visible only
# to targets that name it under USES, so that a forbidden include fails to build.
function(chesshive_module folder)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "EXCEPT" "USES;LINKS")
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
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${view})
    target_link_libraries(${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
endfunction()
