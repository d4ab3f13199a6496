// One quad a tile. Whatever is the same all over a tile is worked out here.

uniform sampler2D places;  // center x and y, room, sheen
uniform sampler2D boxes;   // low x and y, high x and y, from the center
uniform sampler2D shapes;  // first side / ROW, first side % ROW, side count, tint
uniform sampler2D states;  // face, number, time of change, mark
uniform sampler2D notes;   // role, hatch, percent or -1
uniform sampler2D echoes;  // For the quads past the last tile: a tile, and a shift in x and y.

uniform float tiles;
uniform vec2 eye;          // The point of the board that appears at `middle`.
uniform vec2 middle;
uniform float zoom;
uniform float scale;
uniform float now;
uniform float upward;      // 1, or -1 to draw upside down.

uniform vec4 tints[TINTS];
uniform vec4 clue_colors[CLUE_COLORS];
uniform vec4 face_fills[FACES];
uniform vec4 face_inks[FACES];
uniform vec4 face_joints[FACES];
uniform vec2 face_details[FACES];  // symbol or -1, relief
uniform vec4 role_fills[ROLES];
uniform vec4 role_inks[ROLES];
uniform vec4 role_outlines[ROLES];
uniform vec2 role_details[ROLES];  // symbol or -1, outline width
uniform vec4 odds_colors[3];
uniform vec4 odds_ink;
uniform vec4 mark_washes[MARKS];
uniform vec4 mark_outlines[MARKS];
uniform float mark_widths[MARKS];

out vec2 point;  // From the tile's center, in board units.
flat out ivec2 side_span;
flat out vec4 fill;     // color, relief
flat out vec4 ink;
flat out vec4 joint;
flat out vec4 outline;
flat out vec4 label;    // first symbol or -1, second or -1, size in board units, outline width
flat out ivec2 extras;  // hatch, whether a percent sign follows the number
flat out float opacity;

const float PERCENT_SIGN_ZOOM = 42.0;
const float ECHO_OPACITY = 0.42;

void main() {
    int tile = gl_VertexID / 6;
    bool is_echo = tile >= int(tiles);
    vec4 echo = is_echo ? entry(echoes, tile - int(tiles)) : vec4(0.0);
    if (is_echo) tile = int(echo.x);
    vec4 place = entry(places, tile) + vec4(echo.yz, 0.0, 0.0);
    vec4 box = entry(boxes, tile);
    vec4 shape = entry(shapes, tile);
    vec4 state = entry(states, tile);
    int face = int(state.x), number = int(state.y), mark = int(state.w);
    opacity = !is_echo ? 1.0 : mark > 0 ? 2.0 * ECHO_OPACITY : ECHO_OPACITY;
    vec4 note = entry(notes, tile);
    int role = int(note.x), percent = int(note.z);
    bool has_odds = percent >= 0 && role == ROLE_NONE
        && (face == FACE_HIDDEN || (face == FACE_FLAG && percent < 100));
    if (has_odds && face == FACE_HIDDEN && percent % 100 == 0) {
        role = percent == 0 ? ROLE_SAFE : ROLE_MINE;
        has_odds = false;
    }

    point = mix(box.xy - 1.0 / zoom, box.zw + 1.0 / zoom, quad_corner(gl_VertexID));
    gl_Position = clip_position(middle + (place.xy - eye + point) * vec2(zoom, -zoom));
    gl_Position.y *= upward;
    side_span = ivec2(int(shape.x) * ROW + int(shape.y), int(shape.z));

    float age = clamp((now - state.z) / FADE_SECONDS, 0.0, 1.0);
    float shown = age * (2.0 - age);
    float relief = mix(1.0, face_details[face].y, shown);
    int lower = int(shape.w);
    vec3 tint = mix(tints[lower % TINTS], tints[(lower + 1) % TINTS], fract(shape.w)).rgb;
    vec3 color = mix(tint, face_fills[face].rgb, face_fills[face].a * shown);
    if (has_odds && face == FACE_HIDDEN) {
        int half_way = percent / 50;
        color = mix(odds_colors[half_way], odds_colors[half_way + 1], fract(note.z / 50.0)).rgb;
    }
    color *= 1.0 + 0.075 * relief * place.w;
    vec4 cover = role_fills[role];
    color = mix(color, cover.rgb, cover.a);
    if (role == ROLE_DIMMED) relief *= 1.0 - cover.a;
    // A mark needs more strength to show on a bright, raised tile.
    vec4 wash = mark_washes[mark];
    fill = vec4(mix(color, wash.rgb, wash.a * (1.0 + relief * (1.0 - wash.a))), relief);
    vec4 pen = mark_outlines[mark];
    float pen_width = mark_widths[mark];
    if (role_outlines[int(note.x)].a > 0.0 && mark < MARK_HOVER) {
        pen = role_outlines[role];
        pen_width = role_details[role].y;
    }
    outline = vec4(mix(fill.rgb, pen.rgb, mix(pen.a, 1.0, relief)), pen.a > 0.0);
    joint = outline.a > 0.0 ? outline : face_joints[face] * vec4(1.0, 1.0, 1.0, shown);

    ink = face_inks[face];
    vec2 glyphs = vec2(face_details[face].x, -1.0);
    float radius = 0.70;  // Of the circle that holds the label, at size 1.
    if (has_odds) {
        number = percent;
        if (face == FACE_HIDDEN) ink = odds_ink;
    }
    if (role_inks[role].a > 0.0) ink = role_inks[role];
    if (role_details[role].x >= 0.0) glyphs.x = role_details[role].x;
    extras = ivec2(note.y, has_odds && zoom >= PERCENT_SIGN_ZOOM * scale);
    if (number >= 0) {
        if (ink.a == 0.0) ink = clue_colors[(number + CLUE_COLORS - 1) % CLUE_COLORS];
        glyphs = number < 10 ? vec2(number, -1.0) : vec2(number / 10, number % 10);
        radius = number < 10 ? 0.68 : 0.93;
        if (has_odds) radius = extras.y > 0 ? 1.22 : 0.98;
    }
    // Large tiles get larger labels, but only a little, so that a board reads evenly.
    float room = place.z;
    // The smallest tiles give up their margin, or their clues could not be read.
    float share = mix(1.10, 0.80, smoothstep(0.14, 0.36, room));
    float size = min(share * room / radius, 0.24 + 0.25 * room);
    if (number < 0) size = min(max(share, 0.86) * room / radius, 1.3 * size);
    if (role == ROLE_DIMMED) ink.a *= 1.1 - cover.a;
    ink.a *= shown * smoothstep(1.0, 3.0, size * zoom);
    float width = pen_width * scale * clamp(zoom / (36.0 * scale), 0.6, 1.5);
    label = vec4(glyphs, size * mix(0.6, 1.0, shown), width);
}
