#include "reference/color.h"

#include <math.h>

/* The sRGB transfer function of IEC 61966-2-1, on values clamped to 0..1. */
static double decode(double v) {
    return v <= 0.04045 ? greater(v, 0) / 12.92 : pow((lesser(v, 1) + 0.055) / 1.055, 2.4);
}
static double encode(double v) {
    return v <= 0.0031308 ? greater(v, 0) * 12.92 : 1.055 * pow(lesser(v, 1), 1 / 2.4) - 0.055;
}
static double cube(double v) { return v * v * v; }

static rgba each(double (*function)(double), rgba c) {
    return (rgba){function(c.r), function(c.g), function(c.b), c.a};
}

static rgba transformed(const double m[3][3], rgba c) {
    return (rgba){m[0][0] * c.r + m[0][1] * c.g + m[0][2] * c.b,
                  m[1][0] * c.r + m[1][1] * c.g + m[1][2] * c.b,
                  m[2][0] * c.r + m[2][1] * c.g + m[2][2] * c.b, c.a};
}

/* Oklab is a fixed matrix away from the cube roots of cone responses (Ottosson, 2020). Mixing commutes with a
 * matrix, so colours are mixed as those cube roots. */
static const double TO_CONES[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                      {0.2119034982, 0.6806995451, 0.1073969566},
                                      {0.0883024619, 0.2817188376, 0.6299787005}};
static const double FROM_CONES[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                        {-1.2684380046, 2.6097574011, -0.3413193965},
                                        {-0.0041960863, -0.7034186147, 1.7076147010}};

rgba to_space(rgba srgb, sdfref_space space) {
    switch (space) {
    case SDFREF_SPACE_SRGB: break;
    case SDFREF_SPACE_LINEAR: return each(decode, srgb);
    case SDFREF_SPACE_OKLAB: return each(cbrt, transformed(TO_CONES, each(decode, srgb)));
    }
    return srgb;
}

rgba from_space(rgba color, sdfref_space space) {
    switch (space) {
    case SDFREF_SPACE_SRGB: break;
    case SDFREF_SPACE_LINEAR: return each(encode, color);
    case SDFREF_SPACE_OKLAB: return each(encode, transformed(FROM_CONES, each(cube, color)));
    }
    return color;
}
