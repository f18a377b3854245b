#include "io/yaml_file.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

typedef txe_status parser_job(txe_yaml *yaml, yaml_parser_t *parser);

static txe_status refuse_syntax(txe_yaml *yaml, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR)
        return txe_error_memory(yaml->error);
    if (parser->error == YAML_READER_ERROR)
        return txe_error_set(yaml->error, TXE_ERR_DATA,
                             "%s, byte %zu: not UTF-8 or UTF-16 text: %s", yaml->name,
                             parser->problem_offset, parser->problem);
    bool at_tab = parser->buffer.pointer && *parser->buffer.pointer == '\t';
    return txe_error_set(yaml->error, TXE_ERR_DATA, "%s, line %zu: not valid YAML: %s", yaml->name,
                         parser->problem_mark.line + 1,
                         at_tab ? "it has a tab; indent with spaces" : parser->problem);
}

/* libyaml's time grows with the square of the depth and of the number of names. */
static txe_status check_limits(txe_yaml *yaml, yaml_parser_t *parser) {
    for (int depth = 0, names = 0; depth <= TXE_YAML_MAX_DEPTH && names <= TXE_YAML_MAX_NAMES;) {
        yaml_token_t token;
        if (!yaml_parser_scan(parser, &token))
            return refuse_syntax(yaml, parser);
        yaml_token_type_t type = token.type;
        yaml_token_delete(&token);
        if (type == YAML_STREAM_END_TOKEN)
            return TXE_OK;
        names += type == YAML_ANCHOR_TOKEN || type == YAML_TAG_DIRECTIVE_TOKEN;
        depth += type == YAML_BLOCK_SEQUENCE_START_TOKEN ||
                 type == YAML_FLOW_SEQUENCE_START_TOKEN || type == YAML_BLOCK_MAPPING_START_TOKEN ||
                 type == YAML_FLOW_MAPPING_START_TOKEN;
        depth -=
            depth > 0 && (type == YAML_BLOCK_END_TOKEN || type == YAML_FLOW_MAPPING_END_TOKEN ||
                          type == YAML_FLOW_SEQUENCE_END_TOKEN);
    }
    return txe_error_set(yaml->error, TXE_ERR_LIMIT,
                         "%s, line %zu: past the limit of %d levels of nesting or %d anchors",
                         yaml->name, parser->mark.line + 1, TXE_YAML_MAX_DEPTH, TXE_YAML_MAX_NAMES);
}

static txe_status load_document(txe_yaml *yaml, yaml_parser_t *parser) {
    if (!yaml_parser_load(parser, &yaml->document))
        return refuse_syntax(yaml, parser);
    txe_yaml_value root = txe_yaml_root(yaml);
    if (!root.node)
        return txe_yaml_fail(root, "the file is empty");
    if (root.node->type != YAML_MAPPING_NODE)
        return txe_yaml_fail(root, "expected YAML, with lines such as 'key: value'");
    return TXE_OK;
}

static txe_status parse(txe_yaml *yaml, const char *text, size_t size, parser_job *job) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return txe_error_memory(yaml->error);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    txe_status status = job(yaml, &parser);
    yaml_parser_delete(&parser);
    return status;
}

/* OpenCV starts its files with "%YAML:1.0", which is not YAML. It becomes a comment. */
static void hide_version(char *text, size_t size) {
    char *version = memmem(text, size, "%YAML", strlen("%YAML"));
    if (version && !memchr(text, ':', version - text))
        *version = '#';
}

static txe_status read_into(txe_yaml *yaml, char *text, FILE *file) {
    size_t size = fread(text, 1, TXE_YAML_MAX_BYTES + 1, file);
    if (ferror(file))
        return txe_error_errno(yaml->error, "cannot read %s", yaml->name);
    if (size > TXE_YAML_MAX_BYTES)
        return txe_error_set(yaml->error, TXE_ERR_LIMIT, "%s is past the limit of %d MB for YAML",
                             yaml->name, TXE_YAML_MAX_BYTES >> 20);
    hide_version(text, size);
    TXE_TRY(parse(yaml, text, size, check_limits));
    return parse(yaml, text, size, load_document);
}

txe_status txe_yaml_read(txe_yaml *yaml, FILE *file, const char *name, txe_error *error) {
    *yaml = (txe_yaml){.name = name, .error = error};
    char *text = malloc(TXE_YAML_MAX_BYTES + 1);
    txe_status status = text ? read_into(yaml, text, file) : txe_error_memory(error);
    free(text);
    return status;
}

txe_status txe_yaml_load(txe_yaml *yaml, const char *path, txe_error *error) {
    *yaml = (txe_yaml){.name = path, .error = error};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return txe_error_errno(error, "cannot open %s", path);
    txe_status status = txe_yaml_read(yaml, file, path, error);
    fclose(file);
    return status;
}

void txe_yaml_free(txe_yaml *yaml) {
    yaml_document_delete(&yaml->document);
}

void txe_yaml_format(txe_yaml_value value, const char *format, ...) {
    txe_error what;
    va_list args;
    va_start(args, format);
    vsnprintf(what.message, sizeof what.message, format, args);
    va_end(args);
    if (value.node)
        txe_error_format(value.yaml->error, "%s, line %zu: %s", value.yaml->name,
                         value.node->start_mark.line + 1, what.message);
    else
        txe_error_format(value.yaml->error, "%s: %s", value.yaml->name, what.message);
}

txe_yaml_value txe_yaml_root(txe_yaml *yaml) {
    return (txe_yaml_value){yaml, "the file", yaml_document_get_root_node(&yaml->document)};
}

static txe_yaml_value part_of(txe_yaml_value whole, int index) {
    whole.node = yaml_document_get_node(&whole.yaml->document, index);
    return whole;
}

static txe_status expect(txe_yaml_value value, yaml_node_type_t type, const char *what) {
    if (!value.node)
        return txe_yaml_fail(value, "%s is missing", value.key);
    return value.node->type == type ? TXE_OK
                                    : txe_yaml_fail(value, "%s must be %s", value.key, what);
}

txe_status txe_yaml_find(txe_yaml_value *out, txe_yaml_value within, const char *key) {
    *out = (txe_yaml_value){within.yaml, key, nullptr};
    TXE_TRY(expect(within, YAML_MAPPING_NODE, "a list of keys"));
    const yaml_node_pair_t *pair = within.node->data.mapping.pairs.start;
    for (; pair < within.node->data.mapping.pairs.top; pair++) {
        txe_yaml_value name = part_of(within, pair->key);
        if (name.node->type != YAML_SCALAR_NODE ||
            strcasecmp((const char *)name.node->data.scalar.value, key) != 0)
            continue;
        if (out->node)
            return txe_yaml_fail(name, "%s is given twice", key);
        *out = part_of(*out, pair->value);
    }
    return TXE_OK;
}

txe_status txe_yaml_text(const char **out, txe_yaml_value value) {
    TXE_TRY(expect(value, YAML_SCALAR_NODE, "a single value"));
    *out = (const char *)value.node->data.scalar.value;
    return TXE_OK;
}

txe_status txe_yaml_number(double *out, txe_yaml_value value) {
    const char *text;
    TXE_TRY(txe_yaml_text(&text, value));
    /* YAML's own spellings are .nan and .inf. */
    bool is_word = strcasecmp(text, ".nan") == 0 || strcasecmp(text, ".inf") == 0;
    if (txe_parse_number(out, text + is_word))
        return TXE_OK;
    return txe_yaml_fail(value, "%s holds '%.40s', which is not a number", value.key, text);
}

static txe_status append_numbers(double *out, int *count, int most, txe_yaml_value list,
                                 bool may_nest) {
    TXE_TRY(expect(list, YAML_SEQUENCE_NODE, "a list of numbers, such as [1, 0, 0]"));
    const yaml_node_item_t *index = list.node->data.sequence.items.start;
    for (; index < list.node->data.sequence.items.top; index++) {
        txe_yaml_value item = part_of(list, *index);
        if (may_nest && item.node->type == YAML_SEQUENCE_NODE)
            TXE_TRY(append_numbers(out, count, most, item, false));
        else if (*count < most)
            TXE_TRY(txe_yaml_number(&out[(*count)++], item));
        else
            return txe_yaml_fail(item, "%s has more than %d numbers", list.key, most);
    }
    return TXE_OK;
}

txe_status txe_yaml_numbers(double *out, int *count, int most, txe_yaml_value value) {
    *count = 0;
    return append_numbers(out, count, most, value, true);
}

txe_status txe_yaml_bool(bool *out, txe_yaml_value value) {
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    const char *text;
    TXE_TRY(txe_yaml_text(&text, value));
    for (int i = 0; i < TXE_COUNT(words); i++) {
        *out = i % 2;
        if (strcasecmp(text, words[i]) == 0)
            return TXE_OK;
    }
    return txe_yaml_fail(value, "%s is '%.40s', and must be 0, 1, true or false", value.key, text);
}
