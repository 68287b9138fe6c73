/* The CSS colour strings that a scene may use. */
#include "scene/json.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t"); }

static bool parse_hex(const char *digits, double channels[4]) {
    const size_t count = strspn(digits, "0123456789abcdefABCDEF"), each = count > 4 ? 2 : 1;
    if (*skip_spaces(digits + count) || (count != 3 && count != 4 && count != 6 && count != 8))
        return false;
    for (size_t i = 0; i < count / each; i++) {
        const char pair[] = {digits[i * each], digits[i * each + each - 1], 0};
        channels[i] = (double)strtoul(pair, NULL, 16) / 255;
    }
    return true;
}

/* "r, g, b, a)" or "r g b / a)", each a number or a percentage. */
static bool parse_arguments(const char *text, locale_t plain, double channels[4]) {
    for (size_t i = 0; i < 4; i++) {
        char *end;
        const double number = strtod_l(text, &end, plain);
        channels[i] = number / (*end == '%' ? 100 : i < 3 ? 255 : 1);
        if (end == text || !(channels[i] >= 0 && channels[i] <= 1))
            return false;
        text = skip_spaces(end + (*end == '%'));
        if (*text == ')')
            return i >= 2 && !*skip_spaces(text + 1);
        text += *text == ',' || (*text == '/' && i == 2);
    }
    return false;
}

static bool is_word(const char *text, const char *word) {
    return strncasecmp(text, word, strlen(word)) == 0 && !*skip_spaces(text + strlen(word));
}

bool parse_css_color(const char *text, sdfref_color *color) {
    double channels[4] = {0, 0, 0, 1};
    bool ok = true;
    text = skip_spaces(text);
    if (*text == '#') {
        ok = parse_hex(text + 1, channels);
    } else if (strncasecmp(text, "rgb(", 4) == 0 || strncasecmp(text, "rgba(", 5) == 0) {
        locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
        ok = plain && parse_arguments(strchr(text, '(') + 1, plain, channels);
        if (plain)
            freelocale(plain);
    } else if (is_word(text, "white")) {
        channels[0] = channels[1] = channels[2] = 1;
    } else if (is_word(text, "transparent")) {
        channels[3] = 0;
    } else {
        ok = is_word(text, "black");
    }
    *color = (sdfref_color){channels[0], channels[1], channels[2], channels[3]};
    return ok;
}
