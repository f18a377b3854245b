# Turns the files of shaders-es2/ into C. Each file's text is stored once, without comments, and
# becomes `txe_shader_<basename>`: the list of what it includes, then itself. To keep the
# library small, a byte from 128 up stands for one of the commonest words (see core/shader.h).
#
#     awk -v emit=header|source -f embed-shaders.awk FILE...

FNR == 1 {
    name = basename(FILENAME)
    if (name in text) fail("another shader is named " name)
    names[++count] = name
    text[name] = ""
    # These are pasted into users' kernels as they are.
    if (FILENAME ~ /\/(kernel|bench)\/[^\/]*$/) verbatim[name] = 1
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
    while (!(name in verbatim) && match($0, / [*\/=+?:<>] /))
        $0 = substr($0, 1, RSTART - 1) substr($0, RSTART + 1, 1) substr($0, RSTART + 3)
    if (!(name in verbatim)) gsub(/, /, ",")
    if ($0 ~ /(^|[^a-z_])discard;/) discards[name] = 1
    if ($0 != "") text[name] = text[name] "\n    \"" $0 "\\n\""
}

function basename(path) {
    sub(/.*\//, "", path)
    sub(/\..*/, "", path)
    return path
}

# Counts the words of a text, and gives it back with codes for those that have one.
function shorten(rest,    result, word) {
    while (match(rest, /[A-Za-z0-9_.\\]+[ (,;]?/)) {
        word = substr(rest, RSTART, RLENGTH)
        if (length(word) < 24 && word !~ /\\/) saving[word] += length(word) - 1
        result = result substr(rest, 1, RSTART - 1) (word in code ? code[word] : word)
        rest = substr(rest, RSTART + RLENGTH)
    }
    return result rest
}

function choose_words(    i, word, best) {
    for (i = 1; i <= count; i++) shorten(text[names[i]])
    print "const char txe_shader_words[128][24] = {"
    for (i = 128; i < 256; i++) {
        best = ""
        for (word in saving)
            if (!(word in code) && (best == "" || saving[word] > saving[best] ||
                                    (saving[word] == saving[best] && word "" < best "")))
                best = word
        code[best] = sprintf("\\%o", i)
        print "    \"" best "\","
    }
    print "};"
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
    if (emit == "source") choose_words()
    for (i = 1; i <= count; i++) {
        name = names[i]
        if (emit == "header") print "extern const txe_shader txe_shader_" name ";"
        else print "static const char text_" name "[] = \"\"" (name in verbatim ? text[name] : shorten(text[name])) ";"
    }
    for (i = 1; i <= count && emit == "source"; i++) {
        name = names[i]
        list = parts(name, name)
        printf "const txe_shader txe_shader_%s = {.name = \"%s\", ", name, name
        printf ".parts = (const char *const[]){%s0}, ", list
        printf ".fp16_safe = %d, .discards = %d};\n", name in fp16_safe, name in discards
    }
}
