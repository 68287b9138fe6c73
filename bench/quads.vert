#version 300 es
// One instanced quad for each rect, and one for each shadow.
layout(location = 0) in vec4 box;      // centre, half size
layout(location = 1) in vec4 form;     // radius, border width, sigma (0 for a rect), margin
layout(location = 2) in vec4 ramp;     // the gradient's position at the centre and its slopes, or a shadow's offset
layout(location = 3) in vec4 first;    // premultiplied colours
layout(location = 4) in vec4 second;
layout(location = 5) in vec4 border;
uniform vec2 frame;
flat out vec4 vBox, vForm, vRamp, vFirst, vSecond, vBorder;

void main() {
    vec2 local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (box.zw + form.w);
    vBox = box, vForm = form, vRamp = ramp, vFirst = first, vSecond = second, vBorder = border;
    gl_Position = vec4((box.xy + local) / frame * 2.0 - 1.0, 0.0, 1.0);
}
