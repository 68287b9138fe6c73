#include "runners/message.h"

#include <stdlib.h>

bool message_write(FILE *stream, json_t *fields, const void *bytes, size_t size) {
    const bool ok = fields && fprintf(stream, "%zu ", size) > 0 &&
                    json_dumpf(fields, stream, JSON_COMPACT) == 0 && fputc('\n', stream) != EOF &&
                    (!size || fwrite(bytes, size, 1, stream) == 1);
    json_decref(fields);
    return ok;
}

bool message_read(FILE *stream, message *m) {
    *m = (message){0};
    char *line = NULL, *rest = NULL;
    if (getline(&line, &(size_t){0}, stream) > 0) {
        m->size = strtoull(line, &rest, 10);
        m->fields = json_loads(rest, JSON_DECODE_INT_AS_REAL, NULL);
    }
    free(line);
    m->bytes = m->fields && m->size ? malloc(m->size) : NULL;
    if (m->fields && (!m->size || (m->bytes && fread(m->bytes, m->size, 1, stream) == 1)))
        return true;
    message_release(m);
    return false;
}

void message_release(message *m) {
    json_decref(m->fields);
    free(m->bytes);
    *m = (message){0};
}
