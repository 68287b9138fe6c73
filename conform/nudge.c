#include "conform/nudge.h"

#include "runners/shader_text.h"

#include <stdlib.h>
#include <string.h>

/* GPUs differ in their sines, and in whether they fuse a multiply and an add. A hash amplifies either, on its
 * way through sin(), dot() or fract(). A whole number is exact everywhere, so it is left alone; else a
 * chequerboard would look like noise. Each definition is written for the type T. */
static const struct {
    const char *name, *definition;
} NUDGED[] = {{"", "T sdfref_off(T x) { return x + x * abs(sign(fract(x))) * " NUDGE_UNIFORM "; }"},
              {"sin", "T sdfref_nudged_sin(T x) { return sdfref_off(sin(x + x * " NUDGE_UNIFORM ")); }"},
              {"cos", "T sdfref_nudged_cos(T x) { return sdfref_off(cos(x + x * " NUDGE_UNIFORM ")); }"},
              {"tan", "T sdfref_nudged_tan(T x) { return sdfref_off(tan(x + x * " NUDGE_UNIFORM ")); }"},
              {"fract", "T sdfref_nudged_fract(T x) { return fract(sdfref_off(x)); }"},
              {"dot", "float sdfref_nudged_dot(T a, T b) { return sdfref_off(dot(a, b)); }"}};

static void put_definitions(FILE *stream) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"};
    fputs("uniform float " NUDGE_UNIFORM ";\n", stream);
    for (size_t i = 0; i < COUNT(NUDGED); i++)
        for (size_t k = 0; k < COUNT(types); k++) {
            const char *rest = NUDGED[i].definition;
            for (const char *type; (type = find_word(rest, "T")); rest = type + 1)
                fprintf(stream, "%.*s%s", (int32_t)(type - rest), rest, types[k]);
            fprintf(stream, "%s\n", rest);
        }
}

static bool is_word(const char *at, const char *word) {
    return word_length(at) == strlen(word) && strncmp(at, word, strlen(word)) == 0;
}

/* A constant and a global's first value may call only built-in functions. */
static void put_code(FILE *stream, const char *code, bool renames_main) {
    int32_t depth = 0;
    bool in_constant = false, in_directive = false;
    for (size_t length; *code; code += length) {
        length = word_length(code) ? word_length(code) : 1;
        depth += in_directive ? 0 : (*code == '{') - (*code == '}');
        in_directive = *code == '#' || (in_directive && (*code != '\n' || code[-1] == '\\'));
        in_constant = (depth > 0 && is_word(code, "const")) || (in_constant && *code != ';');
        for (size_t i = 1; (depth > 0 || in_directive) && !in_constant && i < COUNT(NUDGED); i++)
            if (is_word(code, NUDGED[i].name) && code[length + strspn(code + length, " \t")] == '(')
                fputs("sdfref_nudged_", stream);
        fprintf(stream, "%s%.*s", renames_main && is_word(code, "main") ? "sdfref_" : "", (int32_t)length,
                code);
    }
}

char *nudged_text(const char *text, bool renames_main, sdfref_error *error) {
    char *code = strdup(text), *result = NULL;
    size_t size = 0;
    FILE *stream = code ? open_memstream(&result, &size) : NULL;
    if (stream) {
        blank_comments(code);
        const size_t start = strspn(code, " \t\n");
        const size_t version = strncmp(code + start, "#version", strlen("#version")) == 0
                                   ? start + strcspn(code + start, "\n")
                                   : 0;
        fprintf(stream, "%.*s\n", (int32_t)version, code);
        put_definitions(stream);
        put_code(stream, code + version, renames_main);
        fclose(stream);
    }
    free(code);
    if (!result)
        (void)OUT_OF_MEMORY(error);
    return result;
}
