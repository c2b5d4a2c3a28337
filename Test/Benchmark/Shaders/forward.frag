// run: -V
// run: -V -O
#version 450
// A forward-lit surface of the size and mix that engines have.

#define MAX_LIGHTS 16
#define SATURATE(x) clamp((x), 0.0, 1.0)

const float pi = 3.14159265;

struct Light {
    vec4 positionAndRange;
    vec4 colourAndPower;
    vec4 directionAndCone;
    mat4 shadowFromWorld;
};

struct Surface {
    vec3 albedo;
    vec3 normal;
    vec3 toEye;
    float roughness;
    float metalness;
};

layout(set = 0, binding = 0) uniform Frame {
    vec4 eye;
    vec4 fog;
    uint lightCount;
    float exposure;
    Light lights[MAX_LIGHTS];
} frame;
layout(set = 0, binding = 1) uniform sampler2DArrayShadow shadowMaps;
layout(set = 0, binding = 2) uniform samplerCube environment;
layout(set = 1, binding = 0) uniform sampler2D albedoMap;
layout(set = 1, binding = 1) uniform sampler2D normalMap;
layout(set = 1, binding = 2) uniform sampler2D materialMap;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec4 worldTangent;
layout(location = 3) in vec2 uv;
layout(location = 0) out vec4 colour;

vec3 bumpedNormal() {
    vec3 normal = normalize(worldNormal);
    vec3 tangent = normalize(worldTangent.xyz - normal * dot(normal, worldTangent.xyz));
    mat3 basis = mat3(tangent, cross(normal, tangent) * worldTangent.w, normal);
    return normalize(basis * (texture(normalMap, uv).xyz * 2.0 - 1.0));
}

vec3 fresnel(vec3 headOn, float cosine) { return headOn + (1.0 - headOn) * pow(1.0 - cosine, 5.0); }

vec3 reflectance(Surface surface, vec3 toLight) {
    vec3 between = normalize(toLight + surface.toEye);
    float lit = SATURATE(dot(surface.normal, toLight));
    float seen = max(dot(surface.normal, surface.toEye), 1e-4);
    float aligned = SATURATE(dot(surface.normal, between));
    float alpha = surface.roughness * surface.roughness;
    float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
    float distribution = alpha * alpha / (pi * spread * spread);
    float visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 mirrored = fresnel(mix(vec3(0.04), surface.albedo, surface.metalness), SATURATE(dot(between, toLight)));
    return ((1.0 - mirrored) * (1.0 - surface.metalness) * surface.albedo / pi + mirrored * distribution * visibility) * lit;
}

float shadow(uint index) {
    vec4 projected = frame.lights[index].shadowFromWorld * vec4(worldPosition, 1.0);
    projected.xyz /= projected.w;
    vec2 texel = 1.0 / vec2(textureSize(shadowMaps, 0).xy);
    float sum = 0.0;
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            sum += texture(shadowMaps, vec4(projected.xy + vec2(x, y) * texel, float(index), projected.z));
    return sum / 9.0;
}

void main() {
    vec4 albedo = texture(albedoMap, uv);
    if (albedo.a < 0.5)
        discard;
    vec2 material = texture(materialMap, uv).gb;
    Surface surface = Surface(albedo.rgb, bumpedNormal(), normalize(frame.eye.xyz - worldPosition), material.x, material.y);

    vec3 sum = textureLod(environment, reflect(-surface.toEye, surface.normal), surface.roughness * 8.0).rgb * albedo.rgb;
    for (uint i = 0u; i < min(frame.lightCount, uint(MAX_LIGHTS)); ++i) {
        vec3 toLight = frame.lights[i].positionAndRange.xyz - worldPosition;
        float reach = length(toLight) / frame.lights[i].positionAndRange.w;
        if (reach >= 1.0)
            continue;
        toLight = normalize(toLight);
        vec4 cone = frame.lights[i].directionAndCone;
        float falloff = (1.0 - reach * reach) * (cone.w > 0.0 ? smoothstep(cone.w, 1.0, dot(-toLight, cone.xyz)) : 1.0);
        sum += reflectance(surface, toLight) * frame.lights[i].colourAndPower.rgb * falloff * shadow(i);
    }
    sum = mix(frame.fog.rgb, sum, exp(-frame.fog.w * distance(frame.eye.xyz, worldPosition)));
    colour = vec4(pow(1.0 - exp(-sum * frame.exposure), vec3(1.0 / 2.2)), albedo.a);
}
