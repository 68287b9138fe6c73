/* The port interface, version 1 (docs/conform.md): a shader function for one rect, and one for a shadow. */
#ifndef CONFORM_PORT_H
#define CONFORM_PORT_H

#include "conform/shader.h"
#include "conform/suite.h"

/* What that interface can describe. */
enum {
    PORT_FEATURES = FEATURE_RADIUS | FEATURE_CORNER_RADII | FEATURE_ELLIPTICAL | FEATURE_BORDER |
                    FEATURE_BORDER_SIDES | FEATURE_BORDER_COLORS | FEATURE_GRADIENT | FEATURE_GRADIENT_STOPS |
                    FEATURE_GRADIENT_SPACE | FEATURE_GRADIENT_EXTEND | FEATURE_RADIAL | FEATURE_SHADOW |
                    FEATURE_ROTATE | FEATURE_OPACITY
};

/* Reads the comments `sdfref-port:` and `sdfref-features:`. The second is optional unless `needs_features`.
 */
bool port_declarations(const shader *source, bool needs_features, uint32_t *features, sdfref_error *error);

/* The part of the frame that a port draws: all of it, unless it is large. */
sdfref_area port_window(const sdfref_scene *scene);

/* Draws every scene that the suite judges. `job` has its source, workspace and time limit. See shader_run. */
bool port_run(shader_job job, const suite *scenes, FILE **pixels, sdfref_error *error);

/* Blends the next scene's draws. If the runner did not get that far, `image` has no pixels. */
bool port_compose(const sdfref_scene *scene, FILE *pixels, sdfref_image *image, sdfref_error *error);

#endif
