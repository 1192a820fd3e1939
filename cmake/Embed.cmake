# cmake -DFOLDER=templates -DBUILT=engine.base64 -DOUTPUT=built_in.cpp -P Embed.cmake
#
# Writes the source that builds every file of the folder into the program, and one that was built.
# Scripts and styles go in minified, to keep a page light.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
list(TRANSFORM names PREPEND ${FOLDER}/ OUTPUT_VARIABLE paths)
# A mode's files are named as if they lay with the others.
list(TRANSFORM names REPLACE "^modes/[^/]+/(.*)" "\\1")
get_filename_component(built ${BUILT} NAME)
list(APPEND names ${built})
list(APPEND paths ${BUILT})
set(entries "")
foreach(name path IN ZIP_LISTS names paths)
    if(name MATCHES "\\.(js|css)$")
        execute_process(COMMAND esbuild --minify --charset=utf8 --log-level=error ${path}
                        OUTPUT_VARIABLE minified COMMAND_ERROR_IS_FATAL ANY)
        string(HEX "${minified}" hex)
    else()
        file(READ ${path} hex HEX)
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
