#include "scene/place.h"

static void spell(const place *at, char *text, size_t size) {
    if (at->parent)
        spell(at->parent, text, size);
    if (at->key)
        append_text(text, size, "%s%.100s", at->parent ? "." : "", at->key);
    else
        append_text(text, size, "[%zu]", at->index);
}

void error_add_place(sdfref_error *error, const place *at) {
    if (!at)
        return;
    char path[512] = "";
    spell(at, path, sizeof path);
    error_add_prefix(error, "%s", path);
}
