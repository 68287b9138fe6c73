/* sdfref: the correctness oracle and speed record for SDF-drawn UI. Include this header alone. */
#ifndef SDFREF_SDFREF_H
#define SDFREF_SDFREF_H

#include <sdfref/common.h>
#include <sdfref/compare.h>
#include <sdfref/image.h>
#include <sdfref/query.h>
#include <sdfref/render.h>
#include <sdfref/scene.h>
#include <sdfref/shape.h>

#endif
