/* One self-contained page: page.html, with the report as JSON inside it. */
#include "base/embed.h"
#include "report/report.h"

#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

EMBED(page_html, "report/page.html");
EMBED(page_script, "report/page.js");

/* Stored values, deflated. A browser would premultiply and colour-manage a PNG. */
static json_t *image_json(const sdfref_image *image, sdfref_area part) {
    const bool bytes = format_is_8_bit(image->format);
    sdfref_image copy = {.width = part.width,
                         .height = part.height,
                         .format = bytes ? SDFREF_RGBA8 : SDFREF_RGBA_F32,
                         .straight = image->straight};
    const uLong size = area_size(part) * format_bytes(copy.format);
    uLong packed_size = compressBound(size);
    uint8_t *packed = malloc(packed_size);
    char *text = calloc(BASE64_ENCODE_RAW_LENGTH(packed_size) + 1, 1);
    json_t *json = NULL;
    if (packed && text && sdfref_image_allocate(&copy, NULL)) {
        const sdfref_image view = image_view(image, part);
        image_copy(&view, &copy);
        if (compress2(packed, &packed_size, copy.pixels, size, 3) == Z_OK) {
            base64_encode_raw(text, packed_size, packed);
            json = json_pack("{sb sb ss}", "bytes", bytes, "straight", copy.straight, "data", text);
        }
    }
    sdfref_image_free(&copy);
    free(packed);
    free(text);
    return json;
}

json_t *pictures_json(const judgement *j, int32_t side) {
    sdfref_area part = {0, 0, lesser_int(j->actual.width, side), lesser_int(j->actual.height, side)};
    part.x = lesser_int(greater_int(j->verdict.worst_x - side / 2, 0), j->actual.width - part.width);
    part.y = lesser_int(greater_int(j->verdict.worst_y - side / 2, 0), j->actual.height - part.height);
    sdfref_image map;
    if (!heat_map(j, part, &map, NULL))
        return NULL;
    json_t *json =
        json_pack("{si si si si s[ooo]}", "x", j->window_x + part.x, "y", j->window_y + part.y, "width",
                  part.width, "height", part.height, "images", image_json(&j->expected, part),
                  image_json(&j->actual, part), image_json(&map, image_area(&map)));
    sdfref_image_free(&map);
    return json;
}

/* Inside a script element, only "<" can end the data. */
static int write_data(const char *text, size_t size, void *stream) {
    for (const char *end = text + size; text < end; text++)
        if (*text == '<')
            fputs("\\u003c", stream);
        else
            fputc_unlocked(*text, stream);
    return 0;
}

bool html_encode(FILE *stream, const void *subject, sdfref_error *error) {
    const report *r = subject;
    json_t *pictures = json_array();
    for (size_t i = 0; i < r->count; i++)
        pictures =
            json_appended(pictures, r->cases[i].pictures ? json_incref(r->cases[i].pictures) : json_null());
    json_t *data =
        json_pack("{ss sb so so so}", "title", r->title, "pass", report_passes(r), "summary",
                  text_json(r->summary ? r->summary : ""), "cases", cases_json(r), "pictures", pictures);
    fprintf(stream, "%s<script type=\"application/json\" id=\"data\">", page_html);
    const bool ok = data && json_dump_callback(data, write_data, stream, JSON_COMPACT) == 0;
    fprintf(stream, "</script>\n<script type=\"module\">\n%s</script>\n", page_script);
    json_decref(data);
    return ok || OUT_OF_MEMORY(error);
}
