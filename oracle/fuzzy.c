/* web-platform-tests' fuzzy matching: "maxDifference=0-2;totalPixels=0-300", with or without the names. */
#include "oracle/judge.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *after_spaces(const char *text) { return text + strspn(text, " \t"); }

static bool take(const char **text, const char *word) {
    const bool found = strncmp(*text, word, strlen(word)) == 0;
    *text = found ? after_spaces(*text + strlen(word)) : *text;
    return found;
}

static bool take_number(const char **text, double *number) {
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    *number = (double)strtoull(*text, &end, 10);
    *text = after_spaces(end);
    return true;
}

/* One number is a range of that number alone. */
static bool take_range(const char **text, double range[2]) {
    if (!take_number(text, &range[0]))
        return false;
    range[1] = range[0];
    return !take(text, "-") || (take_number(text, &range[1]) && range[0] <= range[1]);
}

bool fuzzy_parse(const char *text, fuzzy_ranges *ranges, sdfref_error *error) {
    const char *rest = after_spaces(text);
    double values[2][2];
    int32_t names[2] = {0, 0}; /* 1 for the difference, and -1 for the pixels */
    bool ok = true;
    for (size_t i = 0; ok && i < 2; i++) {
        names[i] = take(&rest, "maxDifference") ? 1 : take(&rest, "totalPixels") ? -1 : 0;
        ok = (!names[i] || take(&rest, "=")) && take_range(&rest, values[i]) &&
             (i == 0 ? take(&rest, ";") : !*rest);
    }
    if (!ok || (names[0] && names[0] == names[1]))
        return BAD_INPUT(
            error, "fuzzy: \"%.200s\" is not two ranges such as maxDifference=0-2;totalPixels=0-300", text);
    const size_t difference = names[0] < names[1];
    *ranges = (fuzzy_ranges){{values[difference][0], values[difference][1]},
                             {values[!difference][0], values[!difference][1]}};
    return true;
}

bool fuzzy_accepts(const fuzzy_ranges *ranges, double difference, uint64_t pixels) {
    if (pixels == 0 && (ranges->difference[0] == 0 || ranges->pixels[0] == 0))
        return true;
    return difference >= ranges->difference[0] && difference <= ranges->difference[1] &&
           (double)pixels >= ranges->pixels[0] && (double)pixels <= ranges->pixels[1];
}
