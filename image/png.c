/* PNG through libpng's classic API: the simplified one converts gamma, which alters stored values. */
#include "image/image.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void on_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), SDFREF_ERROR_INPUT, "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep into, size_t size) {
    file_bytes *left = png_get_io_ptr(png);
    if (size > left->size)
        png_error(png, "the file is cut short");
    memcpy(into, left->data, size);
    left->data += size;
    left->size -= size;
}

static void use_host_byte_order(png_structp png) {
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
}

static bool names_other_profile(png_structp png, png_infop info) {
    if (png_get_valid(png, info, PNG_INFO_sRGB))
        return false;
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size))
        return !strcasestr(name, "srgb") && !memmem(profile, size, "sRGB", 4) &&
               !memmem(profile, size, "s\0R\0G\0B", 7);
    double gamma, red_x, green_y;
    if (png_get_cHRM(png, info, NULL, NULL, &red_x, NULL, NULL, &green_y, NULL, NULL) &&
        fabs(red_x - 0.64) + fabs(green_y - 0.6) > 0.01)
        return true;
    return png_get_gAMA(png, info, &gamma) && fabs(gamma - 1 / 2.2) > 0.01;
}

static bool read_image(png_structp png, png_infop info, int32_t side_limit, sdfref_image *image,
                       sdfref_error *error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    *image = (sdfref_image){.width = (int32_t)png_get_image_width(png, info),
                            .height = (int32_t)png_get_image_height(png, info),
                            .format = png_get_bit_depth(png, info) == 16 ? SDFREF_RGBA16 : SDFREF_RGBA8,
                            .straight = true,
                            .other_profile = names_other_profile(png, info)};
    if (image->width > side_limit || image->height > side_limit)
        return BAD_INPUT(error, "%dx%d is past the limit of %d pixels a side", image->width, image->height,
                         side_limit);
    if (!sdfref_image_allocate(image, error))
        return false;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    use_host_byte_order(png);
    const int32_t passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int32_t row = 0; row < passes * image->height; row++)
        png_read_row(png, image_address(image, 0, row % image->height), NULL);
    png_read_end(png, NULL);
    return true;
}

bool png_decode(const file_bytes *bytes, int32_t side_limit, sdfref_image *image, sdfref_error *error) {
    *image = (sdfref_image){0};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    file_bytes left = *bytes;
    png_set_read_fn(png, &left, read_bytes);
    const bool ok = info ? read_image(png, info, side_limit, image, error) : OUT_OF_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    if (!ok)
        sdfref_image_free(image);
    return ok;
}

static bool write_image(png_structp png, png_infop info, FILE *stream, const sdfref_image *image) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    /* Flat UI compresses well as runs after one cheap filter, several times faster than by default. */
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height,
                 image->format == SDFREF_RGBA16 ? 16 : 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    use_host_byte_order(png);
    for (int32_t y = 0; y < image->height; y++)
        png_write_row(png, image_address(image, 0, y));
    png_write_end(png, NULL);
    return true;
}

bool png_encode(FILE *stream, const void *image, sdfref_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const bool ok = info ? write_image(png, info, stream, image) : OUT_OF_MEMORY(error);
    png_destroy_write_struct(&png, &info);
    return ok;
}
