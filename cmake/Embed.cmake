# cmake -DFOLDER=templates -DBUILT=engine.base64 -DOUTPUT=built_in.cpp -P Embed.cmake
#
# Writes the source that builds every file of the folder into the program, and one that was built.
# A mode's files are named as if they lay with the others, and files of one name are joined.
# Scripts and styles go in minified. A file in a modules/ folder goes only into the scripts that
# import it, since a page at file:// can load no modules.
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*)
list(FILTER files EXCLUDE REGEX "/modules/")
set(of_modes ${files})
list(FILTER files EXCLUDE REGEX "^modes/")
list(FILTER of_modes INCLUDE REGEX "^modes/")
get_filename_component(names ${BUILT} NAME)
set(paths_of_${names} ${BUILT})
foreach(file IN LISTS files of_modes)
    string(REGEX REPLACE "^modes/[^/]+/(.*)" "\\1" name ${file})
    list(APPEND names ${name})
    list(APPEND paths_of_${name} ${FOLDER}/${file})
endforeach()
list(REMOVE_DUPLICATES names)

set(esbuild esbuild --minify --charset=utf8 --log-level=error)
set(entries "")
foreach(name IN LISTS names)
    set(paths ${paths_of_${name}})
    if(name MATCHES "\\.js$")
        list(JOIN paths "\"\nimport \"" imports)
        execute_process(COMMAND ${CMAKE_COMMAND} -E echo "import \"${imports}\""
                        COMMAND ${esbuild} --bundle --format=iife [[--banner:js="use strict";]]
                        OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
        string(HEX "${text}" hex)
    elseif(name MATCHES "\\.css$")
        execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${paths} COMMAND ${esbuild} --loader=css
                        OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
        string(HEX "${text}" hex)
    else()
        set(hex "")
        foreach(path IN LISTS paths)
            file(READ ${path} part HEX)
            string(APPEND hex "${part}")
        endforeach()
    endif()
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(LENGTH "${hex}" digits)
    string(APPEND entries "        {\"${name}\", {\"${bytes}\", ${digits} / 2}},\n")
endforeach()
string(SHA256 edition "${entries}")
file(WRITE ${OUTPUT} "#include \"render/built_in.hpp\"

namespace chesshive::render {

const std::string_view built_in_edition = \"${edition}\";

std::span<const BuiltIn> built_in_files() {
    static constexpr BuiltIn files[] = {
${entries}    };
    return files;
}

}
")
