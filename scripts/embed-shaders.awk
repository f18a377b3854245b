# Turns the files of shaders-es2/ into C. Each file's text is stored once, without comments, and
# becomes `txe_shader_<basename>`: the list of what it includes, then itself.
#
#     awk -v emit=header|source -f embed-shaders.awk FILE...

FNR == 1 {
    name = basename(FILENAME)
    if (name in text) fail("another shader is named " name)
    names[++count] = name
    text[name] = ""
}

/^#include "/ {
    split($0, quoted, "\"")
    includes[name] = includes[name] " " basename(quoted[2])
    next
}

/^#pragma fp16_safe/ { fp16_safe[name] = 1; next }

{
    sub(/[ \t]*\/\/.*/, "")
    sub(/^[ \t]+/, "")
    if ($0 ~ /(^|[^a-z_])discard;/) discards[name] = 1
    if ($0 != "") text[name] = text[name] "\n    \"" $0 "\\n\""
}

function basename(path) {
    sub(/.*\//, "", path)
    sub(/\..*/, "", path)
    return path
}

function fail(message) {
    print "embed-shaders: " message > "/dev/stderr"
    failed = 1
    exit 1
}

# Depth first, each file once.
function parts(root, file,    list, n, i, result) {
    if ((root, file) in listed) return ""
    if (!(file in text)) fail(root " includes " file ", which does not exist")
    listed[root, file] = 1
    if (file in discards) discards[root] = 1
    n = split(includes[file], list, " ")
    for (i = 1; i <= n; i++) result = result parts(root, list[i])
    return result "text_" file ", "
}

END {
    if (failed) exit 1
    print "/* Generated from shaders-es2/ by scripts/embed-shaders.awk. */"
    print "#include \"core/shader.h\""
    for (i = 1; i <= count; i++) {
        if (emit == "header") print "extern const txe_shader txe_shader_" names[i] ";"
        else print "static const char text_" names[i] "[] = \"\"" text[names[i]] ";"
    }
    for (i = 1; i <= count && emit == "source"; i++) {
        name = names[i]
        list = parts(name, name)
        printf "const txe_shader txe_shader_%s = {.name = \"%s\", ", name, name
        printf ".parts = (const char *const[]){%s0}, ", list
        printf ".fp16_safe = %d, .discards = %d};\n", name in fp16_safe, name in discards
    }
}
