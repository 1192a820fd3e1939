# cmake -DFOLDER=templates -DOUTPUT=built_in.cpp -P Embed.cmake
#
# Writes the source that builds every file of the folder into the program.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
set(entries "")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND entries "        {\"${name}\", \"${bytes}\"},\n")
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
