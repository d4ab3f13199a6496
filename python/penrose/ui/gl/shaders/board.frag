uniform sampler2D sides;  // start x and y, end x and y, from the tile's center
uniform float zoom;
uniform float scale;
uniform vec4 hatch_colors[HATCHES];

in vec2 point;
flat in ivec2 side_span;
flat in vec4 fill;
flat in vec4 ink;
flat in vec4 joint;
flat in vec4 outline;
flat in vec4 label;
flat in ivec3 extras;
flat in vec4 backing;
flat in vec4 finish;

out vec4 result;

const vec2 TO_LIGHT = vec2(-0.45, 0.89);
const float DIGIT_OFFSET = 0.41;
const float SIGN_SIZE = 0.56;
const float BACKING_WIDTH = 1.6;

// The label over its backing, with the color multiplied by the alpha.
vec4 written() {
    vec2 at = point / label.z;
    float glyph = label.x, outside = 1e6;
    if (extras.y > 0) {
        at.x += 0.33;
        vec2 in_sign = (at - vec2(label.y >= 0.0 ? 1.2 : 0.8, -0.2)) / SIGN_SIZE;
        outside = symbol_distance(float(PERCENT_SIGN), in_sign) * SIGN_SIZE;
    }
    if (label.y >= 0.0) {
        // A leading 1 is narrow, so the pair closes up.
        float tuck = label.x == 1.0 ? 0.09 : 0.0;
        bool second = at.x > -tuck;
        glyph = second ? label.y : label.x;
        at.x += second ? tuck - DIGIT_OFFSET : DIGIT_OFFSET;
    }
    outside = min(outside, symbol_distance(glyph, at) - finish.z) * label.z * zoom;
    float off_backing = finish.w > 0.0 ? (length(point) - finish.w * label.z) * zoom
        : outside - BACKING_WIDTH * scale;
    vec4 under = vec4(backing.rgb, 1.0) * backing.a * coverage(off_backing);
    return mix(under, vec4(ink.rgb, 1.0), ink.a * coverage(outside));
}

// How much of this pixel a hatch covers: rising or falling stripes, dots, level or upright stripes.
float hatched(int hatch) {
    float period = clamp(0.2 * zoom, 6.0 * scale, 15.0 * scale);
    vec2 at = hatch < 2 ? vec2(point.x - point.y, point.x + point.y) * sqrt(0.5) : point.yx;
    vec2 off = abs(fract(at * zoom / period + (hatch == 2 ? 0.5 : 0.0)) - 0.5) * period;
    if (hatch == 2) return coverage(length(off) - 0.2 * period);
    return coverage((hatch == 0 || hatch == 3 ? off.x : off.y) - 0.1 * period);
}

void main() {
    vec4 writing = vec4(0.0);
    if (label.x >= 0.0) writing = written();
    if (side_span.y == 0) {
        result = vec4(writing.rgb / max(writing.a, 1e-6), writing.a);
        return;
    }

    // The way from the nearest point of the outline, and which side of it this pixel is on.
    vec2 away = vec2(1e6);
    bool inside = false;
    for (int i = 0; i < side_span.y; i++) {
        vec4 side = texel(sides, side_span.x + i);
        vec2 offset = point - side.xy, run = side.zw - side.xy;
        vec2 way = offset - run * clamp(dot(offset, run) / dot(run, run), 0.0, 1.0);
        if (dot(way, way) < dot(away, away)) away = way;
        bool spans = (side.y > point.y) != (side.w > point.y);
        if (spans && (run.x * offset.y > run.y * offset.x) == (run.y > 0.0)) inside = !inside;
    }

    // Joints thin out on tiny tiles, which would otherwise drown in them.
    float gap = min(clamp(0.034 * zoom, scale, 3.0 * scale), 0.12 * zoom - 0.6);
    gap += 2.0 * finish.y;
    float depth = (inside ? zoom : -zoom) * length(away) - 0.5 * gap;

    vec3 color = fill.rgb;
    float lit = -dot(away, TO_LIGHT) / max(length(away), 1e-6);
    float bevel = coverage(depth - gap) * fill.a * smoothstep(8.0, 20.0, zoom / scale);
    color = mix(color, vec3(lit > 0.0), bevel * abs(lit) * (lit > 0.0 ? 0.24 : 0.14));
    color *= 1.0 + 0.05 * fill.a * clamp(dot(point, TO_LIGHT), -2.0, 2.0);
    for (int hatch = 0; (extras.x >> hatch) > 0; hatch++) {
        // On the clue itself, the pattern is a shade of its color.
        vec3 paint = extras.z > 0 ? 0.84 * color : hatch_colors[hatch].rgb;
        if (((extras.x >> hatch) & 1) > 0) color = mix(color, paint, hatched(hatch));
    }
    color = mix(color, outline.rgb, outline.a * coverage(depth - label.w));
    color = color * (1.0 - writing.a) + writing.rgb;

    // A tile paints its own half of a joint, and a little more so that the halves meet.
    float face = coverage(-depth);
    float alpha = max(face, joint.a * coverage(-depth - 0.5 * gap - 0.3));
    result = vec4(mix(joint.rgb, color, face / max(alpha, 1e-6)), alpha * finish.x);
}
