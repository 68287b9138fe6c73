/* GLSL to a linked program, with the two things that sdfref adds: a clamp, and a quad's vertex stage. */
#include "runners/gl.h"
#include "runners/shader_text.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { LOG_SIZE = 1 << 14 };

/* Mesa starts a message with "0:12(5):", NVIDIA with "0(12) :", and most others with "ERROR: 0:12:". */
static json_t *refusal(const char *stage, char *log) {
    regex_t place;
    if (regcomp(&place, "^([A-Z]+: )?[0-9]+[:(]([0-9]+)[^:]*: *", REG_EXTENDED) != 0)
        return NULL;
    json_t *messages = json_array();
    for (const char *line; (line = strsep(&log, "\n"));) {
        regmatch_t found[3];
        const bool placed = regexec(&place, line, COUNT(found), found, 0) == 0;
        if (*line && !(placed && strncmp(line + found[0].rm_eo, "warning", strlen("warning")) == 0))
            json_array_append_new(
                messages, json_pack("{ss sI ss}", "stage", stage, "line",
                                    (json_int_t)(placed ? strtol(line + found[2].rm_so, NULL, 10) : 0),
                                    "text", placed ? line + found[0].rm_eo : line));
    }
    regfree(&place);
    return json_pack("{so}", "refused", messages);
}

/* These return a refusal, or NULL if all is well. */
static json_t *attach(GLuint program, GLenum stage, const char *text) {
    char log[LOG_SIZE] = "";
    return gl_attach(program, stage, text, log, sizeof log)
               ? NULL
               : refusal(stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log);
}

static json_t *link_stages(GLuint program) {
    char log[LOG_SIZE] = "";
    return gl_link(program, log, sizeof log) ? NULL : refusal("fragment", log);
}

/* sdfref puts #version on the first line. */
static int32_t first_line_length(const char *text) { return (int32_t)strcspn(text, "\n"); }
static bool has_in_and_out(const char *text) { return strtol(text + strlen("#version"), NULL, 10) >= 130; }

/* A window clamps a fragment to 0..1 before blending, and a float target does not. The faint copy that is
 * added back changes no colour, but keeps a NaN, which clamp() would hide. */
static char *with_clamp(const char *text, GLuint alone) {
    gl_resource output = {0};
    bool found = false;
    for (GLuint i = 0; !found && gl_resource_at(alone, GL_PROGRAM_OUTPUT, i, &output); i++)
        found = output.type == GL_FLOAT_VEC4 && output.location <= 0;
    if (!found)
        return strdup(text);
    const int32_t first = first_line_length(text);
    return format_text(NULL,
                       "%.*s\n#define main sdfref_main%s\n#undef main\nvoid main() {\n    sdfref_main();\n"
                       "#ifdef GL_ES\n    highp\n#endif\n    vec4 sdfref_raw = %s;\n"
                       "    %s = clamp(sdfref_raw, 0.0, 1.0) + sdfref_raw * 1e-30;\n}\n",
                       first, text, text + first, output.name, output.name);
}

/* An output must repeat its input's qualifiers, which no driver reports. */
static void put_qualifiers(FILE *stream, const char *declaration) {
    const char *layout = find_word(declaration, "layout"), *direction = find_word(declaration, "in");
    if (layout && direction && layout < direction)
        fprintf(stream, "%.*s ", (int32_t)strcspn(layout, ")") + 1, layout);
    static const char *const words[] = {"invariant", "flat", "noperspective", "centroid"};
    for (size_t i = 0; !strchr(declaration, '{') && i < COUNT(words); i++)
        if (find_word(declaration, words[i]))
            fprintf(stream, "%s ", words[i]);
}

/* A fragment shader alone gets a vertex stage in which each of its inputs is an attribute. */
static char *quad_stage(const char *fragment, GLuint alone, const json_t *names) {
    char *text = NULL, copies[LOG_SIZE] = "";
    FILE *stream = open_memstream(&text, &(size_t){0});
    if (!stream)
        return NULL;
    const char *in = has_in_and_out(fragment) ? "in" : "attribute", *last_block = "";
    fprintf(stream, "%.*s\n%s vec2 sdfref_in_sdfref_corner;\n", first_line_length(fragment), fragment, in);
    gl_resource input;
    for (GLuint i = 0; gl_resource_at(alone, GL_PROGRAM_INPUT, i, &input); i++) {
        const gl_type *type = gl_type_of((GLenum)input.type);
        const char *member = strchr(input.name, '.'), *name = member ? member + 1 : input.name;
        const char *declaration = text_of(names, name), *members = strchr(declaration, '{');
        if (!type || strncmp(name, "gl_", 3) == 0)
            continue;
        fprintf(stream, "%s %s sdfref_in_%s;\n", in, type->name, name);
        if (!member || !members) {
            put_qualifiers(stream, declaration);
            fprintf(stream, "%s %s %s;\n", has_in_and_out(fragment) ? "out" : "varying", type->name, name);
        } else if (strcmp(declaration, last_block) != 0) {
            put_qualifiers(stream, last_block = declaration);
            fprintf(stream, "out %.*s %.*s} sdfref_%.*s;\n", (int32_t)(member - input.name), input.name,
                    (int32_t)strcspn(members, "}"), members, (int32_t)(member - input.name), input.name);
        }
        append_text(copies, sizeof copies, "    %s%s = sdfref_in_%s;\n", member ? "sdfref_" : "", input.name,
                    name);
    }
    fprintf(stream,
            "void main() {\n%s    gl_Position = vec4(sdfref_in_sdfref_corner * 2.0 - 1.0, 0.0, 1.0);\n}\n",
            copies);
    fclose(stream);
    return text;
}

static GLenum blend_constant(const json_t *name) {
    static const struct {
        const char *name;
        GLenum value;
    } constants[] = {{"zero", GL_ZERO},
                     {"one", GL_ONE},
                     {"src", GL_SRC_COLOR},
                     {"one-minus-src", GL_ONE_MINUS_SRC_COLOR},
                     {"src-alpha", GL_SRC_ALPHA},
                     {"one-minus-src-alpha", GL_ONE_MINUS_SRC_ALPHA},
                     {"dst", GL_DST_COLOR},
                     {"one-minus-dst", GL_ONE_MINUS_DST_COLOR},
                     {"dst-alpha", GL_DST_ALPHA},
                     {"one-minus-dst-alpha", GL_ONE_MINUS_DST_ALPHA},
                     {"add", GL_FUNC_ADD},
                     {"subtract", GL_FUNC_SUBTRACT},
                     {"reverse-subtract", GL_FUNC_REVERSE_SUBTRACT},
                     {"min", GL_MIN},
                     {"max", GL_MAX}};
    for (size_t i = 0; i < COUNT(constants); i++)
        if (strcmp(constants[i].name, json_string_value(name)) == 0)
            return constants[i].value;
    return GL_INVALID_ENUM;
}

/* The fragment stage is first built alone, as the user wrote it. That gives its messages their true lines,
 * and tells its inputs and its output. */
json_t *gl_compile(const json_t *request, gl_pipeline *pipeline) {
    const char *fragment = text_of(json_object_get(request, "fragment"), "text");
    const char *given_vertex = text_of(json_object_get(request, "vertex"), "text");
    for (size_t i = 0; i < COUNT(pipeline->blend); i++)
        pipeline->blend[i] = blend_constant(json_array_get(json_object_get(request, "blend"), i));
    const GLuint alone = glCreateProgram(), program = pipeline->program = glCreateProgram();
    glProgramParameteri(alone, GL_PROGRAM_SEPARABLE, GL_TRUE);
    json_t *reply = *given_vertex ? attach(program, GL_VERTEX_SHADER, given_vertex) : NULL;
    reply = reply ? reply : attach(alone, GL_FRAGMENT_SHADER, fragment);
    reply = reply ? reply : link_stages(alone);
    if (reply)
        return reply;
    json_t *fragment_names = glsl_declarations(fragment);
    json_t *vertex_names = *given_vertex ? glsl_declarations(given_vertex) : NULL;
    char *clamped = truth_of(request, "clamp") ? with_clamp(fragment, alone) : strdup(fragment);
    char *quad = *given_vertex ? NULL : quad_stage(fragment, alone, fragment_names);
    if (clamped && (quad || *given_vertex)) {
        reply = quad ? attach(program, GL_VERTEX_SHADER, quad) : NULL;
        reply = reply ? reply : attach(program, GL_FRAGMENT_SHADER, clamped);
        reply = reply ? reply : link_stages(program);
        reply = reply ? reply : gl_reflect(pipeline, vertex_names, fragment_names);
    }
    glDeleteProgram(alone);
    json_decref(vertex_names);
    json_decref(fragment_names);
    free(clamped);
    free(quad);
    return reply;
}
