#include "conform/batch.h"

#include "oracle/judge.h"

#include <stdlib.h>
#include <string.h>

/* What every API accepts as the start of a bound buffer, of vertices, and as a buffer's size. */
enum { BUFFER_ALIGNMENT = 256, VERTEX_ALIGNMENT = 16 };

/* The least that WebGPU lets a shader bind as one storage buffer. */
enum { MOST_BATCH_BYTES = 1 << 27 };

static size_t aligned(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

bool batches_begin(batch_list *list, sdfref_error *error) {
    batches_release(list);
    list->stream = open_memstream(&list->text, &list->text_size);
    /* No API takes an empty buffer. */
    return (list->stream || OUT_OF_MEMORY(error)) &&
           bytes_append(&list->bytes, NULL, VERTEX_ALIGNMENT, error);
}

void batches_release(batch_list *list) {
    if (list->stream)
        fclose(list->stream);
    free(list->text);
    free(list->bytes.data);
    free(list->scratch.data);
    free(list->instances.data);
    *list = (batch_list){0};
}

/* Bytes that repeat the last ones in their place are stored once, so a runner sees that nothing changed. */
static bool store(batch_list *list, const byte_list *from, size_t alignment, byte_range *last,
                  sdfref_error *error) {
    byte_list *bytes = &list->bytes;
    if (from->size == last->size &&
        (!from->size || memcmp(bytes->data + last->offset, from->data, from->size) == 0))
        return true;
    *last = (byte_range){aligned(bytes->size, alignment), from->size};
    return bytes_append(bytes, NULL, last->offset - bytes->size, error) &&
           bytes_append(bytes, from->data, from->size, error) &&
           bytes_append(bytes, NULL, aligned(bytes->size, VERTEX_ALIGNMENT) - bytes->size, error);
}

static bool store_buffer(batch_list *list, pipeline *p, size_t index, sdfref_error *error) {
    const buffer_layout *layout = &p->table.buffers[index];
    const byte_list *elements = &p->batched.elements[index];
    const size_t needed = layout->array_start + elements->size;
    list->scratch.size = 0;
    if (!bytes_append(&list->scratch, NULL,
                      aligned(needed > layout->size ? needed : layout->size, VERTEX_ALIGNMENT), error))
        return false;
    memcpy(list->scratch.data, p->batched.heads.data + layout->head_start, layout->head_size);
    memcpy(list->scratch.data + layout->array_start, elements->data, elements->size);
    const bool is_bound = index > 0 || !p->table.first_buffer_is_unordered;
    return store(list, &list->scratch, is_bound ? BUFFER_ALIGNMENT : VERTEX_ALIGNMENT, &p->last[index],
                 error);
}

static bool store_indices(batch_list *list, const pipeline_plan *plan, uint32_t copies, byte_range *last,
                          sdfref_error *error) {
    list->scratch.size = 0;
    if (!bytes_append(&list->scratch, NULL, sizeof(uint32_t) * copies * plan->index_count, error))
        return false;
    uint32_t *next = (uint32_t *)list->scratch.data;
    for (uint32_t copy = 0; copy < copies; copy++)
        for (uint32_t i = 0; i < plan->index_count; i++)
            *next++ = copy * plan->vertex_count + plan->indices[i];
    return store(list, &list->scratch, VERTEX_ALIGNMENT, last, error);
}

/* A sampler that nothing sets follows the first texture's value. */
static json_t *slots_json(const pipeline *p) {
    const texture_binding *slots = (const texture_binding *)p->batched.slots.data, *first_texture = NULL;
    json_t *list = json_array();
    for (size_t i = 0; i < p->table.slot_count; i++)
        list = json_appended(list, json_null());
    for (const input *in = p->table.inputs; in < p->table.inputs + p->table.count; in++) {
        if (in->kind < INPUT_TEXTURE)
            continue;
        const texture_binding *slot = &slots[in->offset];
        first_texture = !first_texture && in->kind == INPUT_TEXTURE ? slot : first_texture;
        slot = in->kind == INPUT_SAMPLER && !in->was_set && first_texture ? first_texture : slot;
        json_array_set_new(list, in->offset, json_pack("[iii]", slot->texture, slot->filter, slot->wrap));
    }
    return list;
}

static bool close_batch(batch_list *list, sdfref_error *error) {
    pipeline *p = list->open;
    if (!p)
        return true;
    const bool is_mesh = list->rule == BATCH_VERTICES;
    const uint32_t copies = is_mesh ? list->draws : 1;
    byte_range *ranges = p->last + p->table.buffer_count;
    json_t *buffers = json_array(), *per_vertex = json_array();
    bool ok = store_indices(list, &p->plan, copies, &ranges[0], error) &&
              store(list, &p->batched.vertices, VERTEX_ALIGNMENT, &ranges[1], error) &&
              store(list, &list->instances, VERTEX_ALIGNMENT, &ranges[2], error);
    for (size_t i = 0; ok && i < p->table.buffer_count; i++) {
        ok = store_buffer(list, p, i, error);
        buffers = json_appended(
            buffers, json_pack("[II]", (json_int_t)p->last[i].offset, (json_int_t)p->last[i].size));
    }
    for (size_t i = 0; i < p->table.attribute_count; i++)
        if (is_mesh || (p->batched.per_vertex >> i & 1))
            per_vertex = json_appended(per_vertex, json_integer(p->table.inputs[i].offset));
    const sdfref_area s = list->scissor;
    json_t *fields = json_pack("{si si si s[III] so s[iiii] so so}", "pipeline", p->id, "indices",
                               copies * p->plan.index_count, "instances", is_mesh ? 1 : list->draws,
                               "offsets", (json_int_t)ranges[0].offset, (json_int_t)ranges[1].offset,
                               (json_int_t)ranges[2].offset, "per_vertex", per_vertex, "scissor", s.x, s.y,
                               s.width, s.height, "buffers", buffers, "textures", slots_json(p));
    list->open = NULL;
    list->count++;
    return (message_write(list->stream, fields, NULL, 0) || OUT_OF_MEMORY(error)) && ok;
}

static bool same_bytes(const byte_list *a, const byte_list *b) {
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

static bool has_open_array(const input_table *table) {
    for (size_t i = 0; i < table->buffer_count; i++)
        if (table->buffers[i].stride)
            return true;
    return false;
}

/* Whether two draws give the same values to the attributes that differ between vertices. */
static bool same_vertices(const binding *a, const binding *b) {
    const input_table *table = a->table;
    for (size_t i = 0; i < table->attribute_count; i++) {
        const input *in = &table->inputs[i];
        for (size_t vertex = 0; (a->per_vertex >> i & 1) && vertex < a->vertex_count; vertex++) {
            const size_t at = vertex * table->vertex_size + in->offset;
            if (memcmp(a->vertices.data + at, b->vertices.data + at,
                       sizeof(float) * in->columns * in->rows) != 0)
                return false;
        }
    }
    return a->per_vertex == b->per_vertex;
}

/* Draws with vertices of their own are joined into a mesh, unless the shader tells them apart by instance. */
static batch_rule rule_for(const pipeline *p) {
    const bool has_own_vertices = !same_vertices(&p->current, &p->defaults);
    if (p->current.lists_elements)
        return BATCH_NONE;
    if (p->plan.batch != BATCH_AUTO)
        return p->plan.batch;
    return has_own_vertices && !has_open_array(&p->table) ? BATCH_VERTICES : BATCH_INSTANCES;
}

static bool has_room(const batch_list *list, const pipeline *p) {
    for (size_t i = 0; i < p->table.buffer_count; i++) {
        const buffer_layout *layout = &p->table.buffers[i];
        if (list->draws == layout->capacity ||
            layout->array_start + p->batched.elements[i].size + layout->stride > MOST_BATCH_BYTES)
            return false;
    }
    return p->batched.vertices.size < MOST_BATCH_BYTES;
}

static bool can_join(const batch_list *list, const pipeline *p, batch_rule rule, sdfref_area scissor) {
    return list->open == p && list->rule == rule && rule != BATCH_NONE &&
           memcmp(&scissor, &list->scissor, sizeof scissor) == 0 &&
           same_bytes(&p->current.heads, &p->batched.heads) &&
           same_bytes(&p->current.slots, &p->batched.slots) &&
           (rule == BATCH_VERTICES || same_vertices(&p->current, &p->batched)) && has_room(list, p);
}

bool batches_add(batch_list *list, pipeline *p, sdfref_area scissor, sdfref_error *error) {
    const batch_rule rule = rule_for(p);
    const binding *draw = &p->current;
    bool ok = true;
    if (can_join(list, p, rule, scissor)) {
        for (size_t i = 0; ok && i < p->table.buffer_count; i++)
            ok = bytes_append(&p->batched.elements[i], draw->elements[i].data, draw->elements[i].size, error);
        ok = ok && (rule != BATCH_VERTICES ||
                    bytes_append(&p->batched.vertices, draw->vertices.data, draw->vertices.size, error));
    } else {
        ok = close_batch(list, error) && binding_copy(&p->batched, draw, error);
        list->open = p;
        list->rule = rule;
        list->scissor = scissor;
        list->draws = 0;
        list->instances.size = 0;
    }
    list->draws++;
    return ok && (rule == BATCH_VERTICES ||
                  bytes_append(&list->instances, draw->vertices.data, p->table.vertex_size, error));
}

bool batches_end(batch_list *list, sdfref_error *error) {
    return close_batch(list, error) && (fflush(list->stream) == 0 || OUT_OF_MEMORY(error));
}
