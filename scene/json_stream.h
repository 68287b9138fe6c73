/* Parses JSON with one long list in it, and never holds more than one of that list's items. */
#ifndef SCENE_JSON_STREAM_H
#define SCENE_JSON_STREAM_H

#include <jansson.h>
#include <stdbool.h>

typedef bool json_item_taker(void *context, const json_t *item);

/* Each item of the top object's list `key` goes to `take`, and the result has that list empty. NULL, with no
 * reason, if the text is bad or an item is refused: json_parse_text is slower, but can say what is wrong. */
json_t *json_parse_streaming(const char *text, size_t length, const char *key, json_item_taker *take,
                             void *context);

#endif
