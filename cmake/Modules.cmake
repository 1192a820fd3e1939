if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Without it, a file of 2 GiB or a folder with 64-bit inode numbers cannot be read.
    add_compile_definitions(_FILE_OFFSET_BITS=64)
    # Notes on how GCC 6 passed arguments.
    add_compile_options(-Wno-psabi)
endif()

# chesshive_module(FOLDER [USES target...] [LINKS library...])
#
# Makes a library of a folder. Its headers are included as "name/header.hpp" and are visible only
# to targets that name it under USES, so that a forbidden include fails to build.
function(chesshive_module folder)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES;LINKS")
    get_filename_component(name ${folder} NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    set(view ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${view})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${name} SYMBOLIC)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${view})
    target_link_libraries(${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
endfunction()
