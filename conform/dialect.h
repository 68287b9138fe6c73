/* Edits that carry a shader over what glslang or OpenGL lacks. None changes what it draws, or its lines. */
#ifndef CONFORM_DIALECT_H
#define CONFORM_DIALECT_H

#include "base/file.h"

#include <jansson.h>

/* HLSL without what only Direct3D's effect framework reads. Release with free(). */
char *fit_for_glslang(const char *hlsl, sdfref_error *error);

/* Vulkan's GLSL without its fixed layouts, which OpenGL cannot always describe and which binding by name does
 * not need, and with a length for each bindless array of textures. Release with free(). */
char *fit_for_opengl(const char *vulkan_glsl, sdfref_error *error);

/* HLSL joins its stages by semantics, and SPIR-V by locations. For the vertex stage this notes the location
 * of each output in `locations`; for the fragment stage it moves each input to that of its semantic. In
 * Direct3D 9, POSITION is what SV_Position later became. */
void link_by_semantics(const file_bytes *spirv, bool is_vertex, bool is_direct3d_9, json_t *locations);

#endif
