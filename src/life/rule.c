#include <texeleye/life.h>

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_NEIGHBOURS = 8
};

static unsigned read_counts(const char **text) {
    unsigned counts = 0;
    for (; **text >= '0' && **text <= '0' + MOST_NEIGHBOURS; ++*text)
        counts |= 1U << (**text - '0');
    return counts;
}

static int read_letter(const char **text) {
    return isalpha((unsigned char)**text) ? toupper((unsigned char)*(*text)++) : 0;
}

bool txe_life_rule_parse(txe_life_rule *out, const char *text) {
    if (!out || !text)
        return false;
    if (strcasecmp(text, "Life") == 0)
        text = "B3/S23";
    int first_letter = read_letter(&text);
    unsigned first = read_counts(&text);
    bool slash = *text == '/';
    text += slash;
    int second_letter = read_letter(&text);
    unsigned second = read_counts(&text);

    bool born_first = first_letter == 'B' && second_letter == 'S';
    bool survives_first =
        (first_letter == 'S' && second_letter == 'B') || (!first_letter && !second_letter && slash);
    if (*text || !(born_first || survives_first))
        return false;
    *out = born_first ? (txe_life_rule){first, second} : (txe_life_rule){second, first};
    return true;
}

static char *write_counts(char *text, unsigned counts) {
    for (int n = 0; n <= MOST_NEIGHBOURS; n++)
        if (counts >> n & 1)
            *text++ = (char)('0' + n);
    *text = '\0';
    return text;
}

const char *txe_life_rule_format(char text[TXE_LIFE_RULE_TEXT], txe_life_rule rule) {
    char *end = write_counts(stpcpy(text, "B"), rule.born);
    write_counts(stpcpy(end, "/S"), rule.survives);
    return text;
}
