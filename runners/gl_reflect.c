/* What a linked program takes, and where the driver wants each number. */
#include "runners/gl.h"
#include "runners/shader_text.h"

#include <EGL/egl.h>
#include <string.h>

enum { NUMBER_SIZE = 4 };

/* A longer array in a storage buffer is taken to hold one element for each instance. */
enum { MOST_LISTED = 1024 };

const gl_type *gl_type_of(GLenum id) {
    static const gl_type types[] = {{"float", GL_FLOAT, GL_FLOAT, 1, 1},
                                    {"vec2", GL_FLOAT_VEC2, GL_FLOAT, 1, 2},
                                    {"vec3", GL_FLOAT_VEC3, GL_FLOAT, 1, 3},
                                    {"vec4", GL_FLOAT_VEC4, GL_FLOAT, 1, 4},
                                    {"int", GL_INT, GL_INT, 1, 1},
                                    {"ivec2", GL_INT_VEC2, GL_INT, 1, 2},
                                    {"ivec3", GL_INT_VEC3, GL_INT, 1, 3},
                                    {"ivec4", GL_INT_VEC4, GL_INT, 1, 4},
                                    {"bool", GL_BOOL, GL_INT, 1, 1},
                                    {"bvec2", GL_BOOL_VEC2, GL_INT, 1, 2},
                                    {"bvec3", GL_BOOL_VEC3, GL_INT, 1, 3},
                                    {"bvec4", GL_BOOL_VEC4, GL_INT, 1, 4},
                                    {"uint", GL_UNSIGNED_INT, GL_UNSIGNED_INT, 1, 1},
                                    {"uvec2", GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT, 1, 2},
                                    {"uvec3", GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT, 1, 3},
                                    {"uvec4", GL_UNSIGNED_INT_VEC4, GL_UNSIGNED_INT, 1, 4},
                                    {"mat2", GL_FLOAT_MAT2, GL_FLOAT, 2, 2},
                                    {"mat2x3", GL_FLOAT_MAT2x3, GL_FLOAT, 2, 3},
                                    {"mat2x4", GL_FLOAT_MAT2x4, GL_FLOAT, 2, 4},
                                    {"mat3x2", GL_FLOAT_MAT3x2, GL_FLOAT, 3, 2},
                                    {"mat3", GL_FLOAT_MAT3, GL_FLOAT, 3, 3},
                                    {"mat3x4", GL_FLOAT_MAT3x4, GL_FLOAT, 3, 4},
                                    {"mat4x2", GL_FLOAT_MAT4x2, GL_FLOAT, 4, 2},
                                    {"mat4x3", GL_FLOAT_MAT4x3, GL_FLOAT, 4, 3},
                                    {"mat4", GL_FLOAT_MAT4, GL_FLOAT, 4, 4}};
    for (size_t i = 0; i < COUNT(types); i++)
        if (types[i].id == id)
            return &types[i];
    return NULL;
}

static GLint property(GLuint program, GLenum interface, GLuint index, GLenum which) {
    GLint value = 0;
    glGetProgramResourceiv(program, interface, index, 1, &which, 1, NULL, &value);
    return value;
}

static GLuint resource_count(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

bool gl_resource_at(GLuint program, GLenum interface, GLuint index, gl_resource *r) {
    if (index >= resource_count(program, interface))
        return false;
    *r = (gl_resource){.type = property(program, interface, index, GL_TYPE),
                       .count = property(program, interface, index, GL_ARRAY_SIZE)};
    glGetProgramResourceName(program, interface, index, sizeof r->name, NULL, r->name);
    if (interface == GL_BUFFER_VARIABLE) {
        r->outer_count = property(program, interface, index, GL_TOP_LEVEL_ARRAY_SIZE);
        r->outer_stride = property(program, interface, index, GL_TOP_LEVEL_ARRAY_STRIDE);
    } else {
        r->location = property(program, interface, index, GL_LOCATION);
    }
    if (interface == GL_UNIFORM || interface == GL_BUFFER_VARIABLE) {
        r->block = property(program, interface, index, GL_BLOCK_INDEX);
        r->offset = property(program, interface, index, GL_OFFSET);
        r->array_stride = property(program, interface, index, GL_ARRAY_STRIDE);
        r->matrix_stride = property(program, interface, index, GL_MATRIX_STRIDE);
        r->row_major = property(program, interface, index, GL_IS_ROW_MAJOR);
    }
    return true;
}

typedef struct {
    gl_pipeline *pipeline;
    const json_t *names[2];
    json_t *inputs, *buffers;
    char refusal[640];
} reflection;

/* Takes "[0]" off the end of an array's name, and says whether it was there. */
static bool drop_index(char *name) {
    char *last = strrchr(name, '[');
    const bool is_array = last && strcmp(last, "[0]") == 0;
    if (is_array)
        *last = 0;
    return is_array;
}

/* SPIRV-Cross names an instance that had no name _12, and one that shared its block's name quads_1. */
static bool is_invented(const char *name) {
    const char *last = strrchr(name, '_');
    return last && last[1] && !last[1 + strspn(last + 1, "0123456789")];
}

/* A driver calls a block's member Block.member, where the shader's code says instance.member. */
static const char *as_written(const reflection *found, const char *name, char *text, size_t size) {
    const char *dot = strchr(name, '.');
    if (!dot)
        return name;
    char block[256], member[256];
    snprintf(block, sizeof block, "%.*s", (int32_t)(dot - name), name);
    snprintf(member, sizeof member, "%.*s", (int32_t)word_length(dot + 1), dot + 1);
    for (size_t stage = 0; stage < COUNT(found->names); stage++) {
        const char *key;
        json_t *statement;
        json_object_foreach((json_t *)found->names[stage], key, statement) {
            const char *whole = json_string_value(statement), *end = strrchr(whole, '}');
            const char *named = find_word(whole, block);
            if (end && named && named < strchr(whole, '{') && find_word(whole, member) &&
                find_word(end, key) && !is_invented(key)) {
                snprintf(text, size, "%s%s", key, dot);
                return text;
            }
        }
    }
    return name;
}

/* `buffer` is -1 for an attribute. An array is listed element by element, unless its length is open. */
static void add_inputs(reflection *found, gl_resource r, int32_t buffer, int32_t stride) {
    const gl_type *type = gl_type_of((GLenum)r.type);
    const bool is_array = drop_index(r.name), is_open = is_array && (r.count == 0 || r.count > MOST_UNIFORMS);
    for (GLint i = 0; i < (is_array && !is_open ? r.count : 1); i++)
        json_array_append_new(found->inputs,
                              json_pack("{so ss ss si si si si si si}", "name",
                                        is_array && !is_open ? json_sprintf("%s[%d]", r.name, i)
                                                             : json_sprintf(is_open ? "%s[]" : "%s", r.name),
                                        "kind", buffer < 0 ? "attribute" : "uniform", "scalar",
                                        type->scalar == GL_FLOAT ? "f32"
                                        : type->scalar == GL_INT ? "i32"
                                                                 : "u32",
                                        "buffer", buffer, "offset", r.offset + i * r.array_stride, "columns",
                                        r.row_major ? type->rows : type->columns, "rows",
                                        r.row_major ? type->columns : type->rows, "column_stride",
                                        r.matrix_stride, "stride", is_open ? r.array_stride : stride));
}

/* Attributes and plain uniforms have no layout of their own, so they are packed. */
static gl_variable pack(gl_resource *r, size_t *size) {
    const gl_type *type = gl_type_of((GLenum)r->type);
    r->offset = (GLint)*size;
    r->row_major = 0;
    r->matrix_stride = NUMBER_SIZE * type->rows;
    r->array_stride = r->matrix_stride * type->columns;
    *size += (size_t)(r->array_stride * r->count);
    return (gl_variable){type, r->location, r->count, (size_t)r->offset};
}

static bool refuse(reflection *found, const char *name, const char *why) {
    snprintf(found->refusal, sizeof found->refusal, "error: sdfref cannot bind `%s': %s", name, why);
    return false;
}

static bool add_attributes(reflection *found) {
    static const char ADDED[] = "sdfref_in_";
    gl_pipeline *p = found->pipeline;
    gl_resource r;
    for (GLuint i = 0; gl_resource_at(p->program, GL_PROGRAM_INPUT, i, &r); i++) {
        if (r.location < 0)
            continue;
        if (!gl_type_of((GLenum)r.type) || p->attribute_count == MOST_ATTRIBUTES)
            return refuse(found, r.name, "it takes 32 attributes, of 32-bit numbers");
        if (strncmp(r.name, ADDED, strlen(ADDED)) == 0)
            memmove(r.name, r.name + strlen(ADDED), strlen(r.name) - strlen(ADDED) + 1);
        p->attributes[p->attribute_count++] = pack(&r, &p->vertex_size);
        add_inputs(found, r, -1, 0);
    }
    return true;
}

static bool add_samplers(reflection *found, gl_resource r) {
    gl_pipeline *p = found->pipeline;
    const bool is_array = drop_index(r.name);
    GLint units[MOST_SAMPLERS];
    if (p->sampler_count + (size_t)r.count > MOST_SAMPLERS)
        return refuse(found, r.name, "it takes 16 samplers");
    for (GLint i = 0; i < r.count; i++) {
        units[i] = (GLint)p->sampler_count++;
        json_array_append_new(found->inputs,
                              json_pack("{so ss}", "name",
                                        is_array ? json_sprintf("%s[%d]", r.name, i) : json_string(r.name),
                                        "kind", "texture"));
    }
    glProgramUniform1iv(p->program, r.location, r.count, units);
    return true;
}

static bool add_uniforms(reflection *found) {
    gl_pipeline *p = found->pipeline;
    gl_resource r;
    for (GLuint i = 0; gl_resource_at(p->program, GL_UNIFORM, i, &r); i++) {
        if (r.type == GL_SAMPLER_2D) {
            if (!add_samplers(found, r))
                return false;
            continue;
        }
        if (!gl_type_of((GLenum)r.type) || p->uniform_count == MOST_UNIFORMS)
            return refuse(found, r.name, "it takes 32-bit numbers and sampler2D");
        if (r.block < 0)
            p->uniforms[p->uniform_count++] = pack(&r, &p->uniforms_size);
        gl_resource named = r;
        if (r.block >= 0)
            as_written(found, r.name, named.name, sizeof named.name);
        add_inputs(found, named, r.block + 1, 0);
    }
    return true;
}

/* Of an array of structs in a storage buffer, a driver lists only the first element. */
static bool add_storage(reflection *found, int32_t first_buffer) {
    gl_resource r;
    for (GLuint i = 0; gl_resource_at(found->pipeline->program, GL_BUFFER_VARIABLE, i, &r); i++) {
        char text[sizeof r.name];
        const char *name = as_written(found, r.name, text, sizeof text), *index = strstr(name, "[0]");
        const bool repeats = index && index[3] && r.outer_count != 1;
        const bool is_open = repeats && (r.outer_count == 0 || r.outer_count > MOST_LISTED);
        if (!gl_type_of((GLenum)r.type))
            return refuse(found, r.name, "it takes 32-bit numbers");
        for (GLint k = 0; k < (repeats && !is_open ? r.outer_count : 1); k++) {
            gl_resource element = r;
            element.offset += k * r.outer_stride;
            *element.name = 0;
            append_text(element.name, sizeof element.name, "%.*s",
                        (int32_t)(repeats ? (size_t)(index - name) : strlen(name)), name);
            if (repeats)
                append_text(element.name, sizeof element.name, is_open ? "[]" : "[%d]", k);
            append_text(element.name, sizeof element.name, "%s", repeats ? index + 3 : "");
            add_inputs(found, element, first_buffer + r.block, is_open ? r.outer_stride : 0);
        }
    }
    return true;
}

/* Shaders often leave all their bindings at 0, so each block gets its own. ES cannot move a storage block. */
static bool add_blocks(reflection *found, GLenum interface) {
    gl_pipeline *p = found->pipeline;
    void (*const bind_storage)(GLuint, GLuint, GLuint) =
        (void (*)(GLuint, GLuint, GLuint))eglGetProcAddress("glShaderStorageBlockBinding");
    for (GLuint i = 0; i < resource_count(p->program, interface); i++) {
        if (p->block_count == MOST_BLOCKS)
            return refuse(found, "buffer", "it takes 32 blocks");
        if (interface == GL_UNIFORM_BLOCK)
            glUniformBlockBinding(p->program, i, i);
        else if (eglQueryAPI() == EGL_OPENGL_API)
            bind_storage(p->program, i, i);
        p->blocks[p->block_count++] =
            (gl_block){interface == GL_UNIFORM_BLOCK ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER,
                       (GLuint)property(p->program, interface, i, GL_BUFFER_BINDING)};
        json_array_append_new(found->buffers,
                              json_integer(property(p->program, interface, i, GL_BUFFER_DATA_SIZE)));
    }
    return true;
}

/* Names that an adapter may bind, though the driver drops those that the code does not use. */
static json_t *declared_inputs(const json_t *vertex_names, const json_t *fragment_names) {
    static const char *const words[] = {"uniform", "buffer", "struct", "attribute", "in", "varying"};
    enum { OF_ANY_STAGE = 3, OF_VERTICES = 5 };
    json_t *list = json_array(), *statement;
    const json_t *const stages[] = {vertex_names, fragment_names};
    const size_t kinds[] = {OF_VERTICES, vertex_names ? OF_ANY_STAGE : COUNT(words)};
    const char *name;
    for (size_t stage = 0; stage < COUNT(stages); stage++)
        json_object_foreach((json_t *)stages[stage], name, statement) {
            bool is_input = false;
            for (size_t i = 0; i < kinds[stage]; i++)
                is_input = is_input || find_word(json_string_value(statement), words[i]);
            if (is_input)
                json_array_append_new(list, json_string(name));
        }
    return list;
}

json_t *gl_reflect(gl_pipeline *pipeline, const json_t *vertex_names, const json_t *fragment_names) {
    reflection found = {pipeline, {vertex_names, fragment_names}, json_array(), json_array(), ""};
    bool ok = add_attributes(&found) && add_uniforms(&found);
    json_array_append_new(found.buffers, json_integer((json_int_t)pipeline->uniforms_size));
    ok = ok && add_blocks(&found, GL_UNIFORM_BLOCK) &&
         add_storage(&found, (int32_t)json_array_size(found.buffers)) &&
         add_blocks(&found, GL_SHADER_STORAGE_BLOCK);
    json_t *reply = json_pack("{sb so so sI so}", "first_buffer_is_unordered", true, "inputs", found.inputs,
                              "buffers", found.buffers, "vertex_size", (json_int_t)pipeline->vertex_size,
                              "declared", declared_inputs(vertex_names, fragment_names));
    if (!ok)
        json_object_set_new(reply, "refused",
                            json_pack("[{ss ss}]", "stage", "fragment", "text", found.refusal));
    return reply;
}
