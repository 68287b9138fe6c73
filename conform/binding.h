/* One draw's values, by name, turned into the bytes that its pipeline reads. */
#ifndef CONFORM_BINDING_H
#define CONFORM_BINDING_H

#include "conform/inputs.h"
#include "conform/textures.h"

typedef struct {
    uint8_t *data;
    size_t size, capacity;
} byte_list;

/* New bytes are zero, unless `from` gives them. */
bool bytes_append(byte_list *list, const void *from, size_t size, sdfref_error *error);

typedef struct {
    input_table *table;
    uint32_t vertex_count;
    byte_list heads;     /* what each buffer holds outside its open array */
    byte_list slots;     /* a texture_binding for each texture and sampler */
    byte_list vertices;  /* every attribute, for every vertex */
    byte_list *elements; /* for each buffer */
    uint64_t per_vertex; /* a bit for each attribute that differs between vertices */
    bool lists_elements; /* an open array was given whole, so no other draw can add to it */
} binding;

/* binding_release is safe after a failure. */
bool binding_begin(binding *b, input_table *table, uint32_t vertex_count, sdfref_error *error);
bool binding_copy(binding *to, const binding *from, sdfref_error *error);
void binding_release(binding *b);

/* A loose value may have too few numbers or too many, and then `misfit`, if it is not NULL, says so. */
typedef struct {
    texture_store *textures;
    bool is_loose;
    sdfref_error *misfit;
} binding_rules;

bool bind_value(binding *b, const char *name, const json_t *value, const binding_rules *rules,
                sdfref_error *error);
bool bind_values(binding *b, const json_t *values, const binding_rules *rules, sdfref_error *error);

#endif
