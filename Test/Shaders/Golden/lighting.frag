#version 310 es
// run: -V -i -H
// golden
precision mediump float;
struct Light { highp vec3 position; vec3 colour; };
layout(binding = 0) uniform Scene { Light lights[2]; int count; };
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in highp vec3 position;
layout(location = 0) out vec4 colour;

vec3 shade(Light light, out float reach) {
    reach = distance(light.position, position);
    return reach > 8.0 ? vec3(0.0) : light.colour / (1.0 + reach);
}

void main() {
    colour = texture(albedo, position.xy);
    for (int i = 0; i < count; ++i) {
        float reach;
        colour.rgb += shade(lights[i], reach);
        if (reach < 1e-6)
            discard;
    }
}
