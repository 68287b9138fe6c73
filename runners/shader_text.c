#include "runners/shader_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static char *blank_until(char *text, const char *end) {
    for (; text < end; text++)
        *text = *text == '\n' ? '\n' : ' ';
    return text;
}

void blank_comments(char *text) {
    while ((text = strchr(text, '/'))) {
        if (text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = blank_until(text, end ? end + 2 : strchr(text, 0));
        } else {
            text = text[1] == '/' ? blank_until(text, strchrnul(text, '\n')) : text + 1;
        }
    }
}

static void blank_directives(char *text) {
    while ((text = strchr(text, '#'))) {
        const char *end = strchrnul(text, '\n');
        while (*end && end[-1] == '\\')
            end = strchrnul(end + 1, '\n');
        text = blank_until(text, end);
    }
}

size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

const char *find_word(const char *text, const char *word) {
    for (size_t length; *text; text += length ? length : 1) {
        length = word_length(text);
        if (length && length == strlen(word) && strncmp(text, word, length) == 0)
            return text;
    }
    return NULL;
}

/* A declared name stands outside all brackets and initialisers, just before one of ; , [ = */
static bool add_names(json_t *names, const char *statement) {
    int32_t depth = 0;
    bool in_value = false, ok = true;
    for (const char *at = statement; ok && *at;) {
        const size_t length = word_length(at);
        const char next = at[length + strspn(at + length, " \t\n")];
        if (length && depth == 0 && !in_value && (!next || strchr(";,[=", next))) {
            char *name = strndup(at, length);
            ok = name && json_object_set_new(names, name, json_string_nocheck(statement)) == 0;
            free(name);
        }
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth == 0 && strchr("=,;", *at))
            in_value = *at == '=';
        at += length ? length : 1;
    }
    return ok;
}

json_t *glsl_declarations(const char *text) {
    char *code = strdup(text), *start = code, last = 0;
    json_t *names = code ? json_object() : NULL;
    int32_t depth = 0;
    bool in_function = false, ok = names != NULL;
    if (ok) {
        blank_comments(code);
        blank_directives(code);
    }
    for (char *at = code; ok && *at; at++) {
        const char c = *at;
        if (c == '{' && depth++ == 0)
            in_function = last == ')';
        if (c == '}' && --depth == 0 && in_function)
            start = at + 1;
        if (c == ';' && depth == 0) {
            *at = 0;
            ok = add_names(names, start);
            start = at + 1;
        }
        last = (char)(isspace((unsigned char)c) ? last : c);
    }
    free(code);
    if (ok)
        return names;
    json_decref(names);
    return NULL;
}
