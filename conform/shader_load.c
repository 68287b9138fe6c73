/* Joins a shader with the files that it includes, and remembers where each line came from. */
#include "base/limits.h"
#include "conform/shader.h"

#include <stdlib.h>
#include <string.h>

/* Returns what follows `#name`, or NULL if the line is something else. */
static const char *directive(const char *line, const char *name) {
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    line += strspn(line, " \t");
    return strncmp(line, name, strlen(name)) == 0 ? line + strlen(name) + strspn(line + strlen(name), " \t")
                                                  : NULL;
}

static bool ends_in_comment(const char *line, bool in_comment) {
    for (; *line && (in_comment || strncmp(line, "//", 2) != 0); line++)
        if (strncmp(line, in_comment ? "*/" : "/*", 2) == 0) {
            in_comment = !in_comment;
            line++;
        }
    return in_comment;
}

static bool add_file(shader *source, FILE *joined, const char *path, sdfref_error *error);

static bool add_include(shader *source, FILE *joined, const char *from, char *quoted, sdfref_error *error) {
    char *end = *quoted == '"' ? strchr(quoted + 1, '"') : NULL;
    if (!end)
        return BAD_INPUT(error, "an include is written #include \"file\"");
    *end = 0;
    char *path = path_beside(from, quoted + 1, error);
    const bool ok = path && add_file(source, joined, path, error);
    free(path);
    return ok;
}

static bool add_line(shader *source, FILE *joined, const char *line, source_line origin,
                     sdfref_error *error) {
    source_line *lines =
        reserve(source->lines, &source->line_capacity, source->line_count + 1, sizeof origin, error);
    if (!lines)
        return false;
    source->lines = lines;
    lines[source->line_count++] = origin;
    /* The runner states the version, and derivatives are part of it. */
    const char *extension = directive(line, "extension");
    const bool dropped =
        directive(line, "version") || (extension && strstr(extension, "GL_OES_standard_derivatives"));
    fprintf(joined, "%s\n", dropped && source->language == LANGUAGE_GLSL ? "" : line);
    return true;
}

static bool add_lines(shader *source, FILE *joined, char *text, uint32_t file, sdfref_error *error) {
    bool in_comment = false;
    for (uint32_t number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        line[strcspn(line, "\r")] = 0;
        const char *included = in_comment ? NULL : directive(line, "include");
        in_comment = !included && ends_in_comment(line, in_comment);
        if (included ? !add_include(source, joined, source->paths[file], line + (included - line), error)
                     : !add_line(source, joined, line, (source_line){file, number}, error))
            return FAIL_WITHIN(error, "%s:%u", source->paths[file], number);
    }
    return true;
}

/* Each file is included once. */
static bool add_file(shader *source, FILE *joined, const char *path, sdfref_error *error) {
    char *real = realpath(path, NULL);
    if (!real)
        return FAIL(error, SDFREF_ERROR_IO, "%s: cannot open: %m", path);
    const uint32_t file = (uint32_t)source->file_count;
    bool known = false;
    for (size_t i = 0; i < file; i++)
        known = known || strcmp(source->real_paths[i], real) == 0;
    if (known || file == MOST_FILES) {
        free(real);
        return known || BAD_INPUT(error, "past the limit of %d included files", MOST_FILES);
    }
    source->real_paths[source->file_count++] = real;
    source->paths[file] = format_text(error, "%s", path);
    file_bytes bytes = {0};
    const bool ok = source->paths[file] && file_read_text(path, LIMIT_SHADER_MIB, &bytes, error) &&
                    add_lines(source, joined, bytes.data, file, error);
    free(bytes.data);
    return ok;
}

bool shader_load(shader *source, const char *path, sdfref_error *error) {
    *source = (shader){0};
    if (has_extension(path, ".agsl") || has_extension(path, ".sksl"))
        source->language = LANGUAGE_SKSL;
    else if (has_extension(path, ".wgsl"))
        source->language = LANGUAGE_WGSL;
    else if (!has_extension(path, ".frag") && !has_extension(path, ".glsl"))
        return BAD_INPUT(error,
                         "%s: a shader's name must end in .frag, .glsl, .agsl, .sksl or .wgsl; other "
                         "renderers use `conform --run`",
                         path);
    FILE *joined = open_memstream(&source->text, &source->size);
    if (!joined)
        return OUT_OF_MEMORY(error);
    const bool ok = add_file(source, joined, path, error);
    return ((fclose(joined) == 0 && source->text) || OUT_OF_MEMORY(error)) && ok;
}

void shader_release(shader *source) {
    for (size_t i = 0; i < source->file_count; i++) {
        free(source->paths[i]);
        free(source->real_paths[i]);
    }
    free(source->lines);
    free(source->text);
}
