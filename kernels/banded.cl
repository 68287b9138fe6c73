/* The CPU's schedule. A work-item owns a band of rows and uses no barrier. It keeps one tile in the
 * first-level cache, and takes each draw across all the blocks that it touches and that are still open. */
#if BANDED

#define BLOCK_ROW(y)                                                                                         \
    {0, y}, {4, y}, {8, y}, {12, y}, {16, y}, {20, y}, {24, y}, { 28, y }
__constant float BLOCK_CORNERS[][2] = {BLOCK_ROW(0),  BLOCK_ROW(4),  BLOCK_ROW(8),  BLOCK_ROW(12),
                                       BLOCK_ROW(16), BLOCK_ROW(20), BLOCK_ROW(24), BLOCK_ROW(28)};

/* Shades `current` at `offset` for each of the blocks, and closes those that nothing shows through. */
#define FOR_BLOCKS(blocks, ...)                                                                              \
    for (ulong left = (blocks); left; left &= left - 1) {                                                    \
        const int bit = lowest_long_bit(left);                                                               \
        const float2 offset = (float2)(BLOCK_CORNERS[bit][0], BLOCK_CORNERS[bit][1]);                        \
        (void)offset;                                                                                        \
        block current = pixels[bit];                                                                         \
        __VA_ARGS__;                                                                                         \
        pixels[bit] = current;                                                                               \
        open ^= shows_through(&current, launch) ? 0 : left & -left;                                          \
    }

enum { PLAIN_FILLS = DRAW_SOLID | CARD_GRADIENT };

/* For blocks in which the core of an opaque colour or gradient is the first thing drawn. */
INLINE void cover_blocks(canvas *to, const ulong blocks, const int2 tile, const launch_data *launch,
                         const store scene, const card *c) {
    for (ulong left = blocks; left; left &= left - 1) {
        const int bit = lowest_long_bit(left);
        const site s =
            site_at(tile, block_offset(bit), (float2)(BLOCK_CORNERS[bit][0], BLOCK_CORNERS[bit][1]));
        block current = clear_block();
        put_card_fill(&current, scene, c, c->flags & CARD_GRADIENT, s, 1.0f);
        const vu words = words_of(&current, launch);
        if (!(c->flags & CARD_GRADIENT)) {
            fill_blocks(to, blocks, words);
            return;
        }
        pack_block(to, bit, words);
    }
}

/* And the same for an opaque image. */
INLINE void cover_with_image(canvas *restrict to, const ulong blocks, const image_grid *restrict grid,
                             const launch_data *restrict launch) {
    for (ulong left = blocks; left; left &= left - 1) {
        const int bit = lowest_long_bit(left);
        pack_block(to, bit, packed(opaque_grid_colors(grid, as_uint2(block_offset(bit))), launch->flags));
    }
}

/* This is most of the code; see APART. */
RARE ulong shade_any_kind(block *restrict pixels, ulong open, const block_sets sets, const int2 tile,
                          const launch_data *restrict launch, const store scene, const card c) {
    FOR_BLOCKS(sets.touched, shade_draw(&current, scene, &c, c.flags & DRAW_KINDS,
                                        site_at(tile, block_offset(bit), offset), sets.core >> bit & 1))
    return open;
}

/* For a card with a conic gradient, and any border of one colour. The angle is dear, so all else is done once
 * for the tile. */
RARE ulong shade_conic(canvas *restrict to, ulong open, const block_sets sets, const ulong covered,
                       const int2 tile, const launch_data *restrict launch, const store whole, const card c) {
    const store scene = own_store(whole, c.detail, c.body.own_offset);
    __global const paint_data *paint = RECORD(paint_data, scene, c.body.fill);
    __global const segment_data *segments = RECORD(segment_data, scene, paint->first);
    const uint flags = paint->flags, count = paint->count;
    const position corner = position_in(&paint->frame, convert_float2(tile) + 0.5f);
    const float2 first = corner.high + corner.low, period = paint->period.xy;
    const float4 axes = corner.axes;
    const vf u = lane_u(corner), v = lane_v(corner);
    turn_series series[TILE_BLOCKS * TILE_BLOCKS / LANES];
    ulong gentle = 0;
#pragma unroll 1
    for (int bit = 0; bit < TILE_BLOCKS * TILE_BLOCKS; bit += LANES) {
        if (!(ushort)(sets.touched >> bit))
            continue;
        const vf x = BLOCK * (vf)(STEPS, STEPS + 4.0f, STEPS, STEPS + 4.0f) + 0.5f * (BLOCK - 1);
        const vf y = (vf)((float8)0.0f, (float8)BLOCK) + (BLOCK_CORNERS[bit][1] + 0.5f * (BLOCK - 1));
        gentle |= (ulong)expand_turns(&series[bit / LANES], first.x + axes.x * x + axes.z * y,
                                      first.y + axes.y * x + axes.w * y, axes.xy, paint->gentle_from)
                  << bit;
    }
    block *pixels = to->pixels;
    FOR_BLOCKS(sets.touched, {
        const float2 at = first + axes.xy * offset.x + axes.zw * offset.y;
        const vf turns = gentle >> bit & 1 ? turns_near(&series[(uint)bit / LANES], (uint)bit % LANES)
                                           : rough_turns(at.x + u, at.y + v);
        const gradient_span all = {turns, segments, segments + count};
        const colors fill = span_colors(conic_span(all, flags, count, period, at));
        if (covered >> bit & 1) {
            const block filled = {fill.r, fill.g, fill.b, 0.0f};
            pack_block(to, bit, words_of(&filled, launch));
            continue;
        }
        vf weight = current.through;
        if (!(sets.core >> bit & 1)) {
            const coverages within = card_coverages(whole, &c, c.flags & (DRAW_BORDER | CARD_SHARP), offset);
            weight = c.flags & DRAW_BORDER
                         ? put_border(&current, &c, weight * within.outer,
                                      weight * (within.outer - least(within.inner, within.outer)))
                         : weight * within.outer;
        }
        put_under(&current, fill, weight * c.body.opacity);
    })
    return open & ~covered;
}

INLINE bool has_plain_conic_fill(const store whole, const card *c) {
    if (!(c->flags & PAINTED_FILL) || HAS_STRAIGHT_MIX(c->flags))
        return false;
    const uint flags =
        RECORD(paint_data, own_store(whole, c->detail, c->body.own_offset), c->body.fill)->flags;
    return (flags & (PAINT_CONIC | PAINT_CONVERTED | PAINT_WIDE)) == PAINT_CONIC;
}

/* The blocks of an upright card that lie half a pixel or more clear of its corners' boxes. */
INLINE ulong blocks_between_corners(const card *c) {
    const float4 from_edges = c->edges + (c->radius + 0.5f);
    const int4 band = convert_int4(from_edges * (float4)(1.0f, 1.0f, -1.0f, -1.0f) + 1.0f);
    return blocks_inside((int4)(band.x, 0, band.z, TILE), 0) |
           blocks_inside((int4)(0, band.y, TILE, band.w), 0);
}

#define SHADE(blocks, flags, in_core)                                                                        \
    FOR_BLOCKS(blocks,                                                                                       \
               shade_draw(&current, scene, c, flags, site_at(tile, block_offset(bit), offset), in_core))

/* The commonest draws get loops of their own, with no tests in them. */
APART progress shade_blocks(canvas *restrict to, const progress done, const block_sets sets, const int2 tile,
                            const launch_data *restrict launch, store scene, const card *restrict c) {
    uint kind = c->flags & DRAW_KINDS;
    const ulong touched = sets.touched & done.open, core = c->flags & PLAIN_FILLS ? touched & sets.core : 0;
    ulong covered = c->flags & DRAW_OPAQUE ? core & done.clear : 0;
    const ulong plain = core & ~covered;
    ulong rest = touched & ~core;
    cover_blocks(to, covered, tile, launch, scene, c);
    block *pixels = to->pixels;
    ulong open = done.open & ~covered;
    image_grid grid;
    if (DRAWS_PAINTS && (kind & CARD_IMAGE) && !HAS_STRAIGHT_MIX(kind) && lay_grid(&grid, scene, c, tile)) {
        scene.grid = &grid;
        covered = (c->flags & DRAW_OPAQUE) && !has_slow_texels(&grid) ? rest & sets.core & done.clear : 0;
        open &= ~covered;
        cover_with_image(to, covered, &grid, launch);
        enum { TRIMMED = DRAW_BORDER | CARD_SHARP, IMAGE_CARD = PAINTED_FILL | CARD_IMAGE | USUAL_CURVE };
        const ulong taken = (kind & ~TRIMMED) == IMAGE_CARD ? rest : rest & sets.core;
        SHADE(taken & ~covered, IMAGE_CARD | (kind & TRIMMED), sets.core >> bit & 1)
        rest &= ~taken;
    }
    if (DRAWS_CONICS && has_plain_conic_fill(scene, c)) {
        const ulong taken = kind & ~(PAINTED_FILL | DRAW_BORDER | CARD_SHARP) ? rest & sets.core : rest;
        covered = c->flags & DRAW_OPAQUE ? taken & sets.core & done.clear : 0;
        open = shade_conic(to, open, (block_sets){taken, sets.core}, covered, tile, launch, scene, *c);
        rest &= ~taken;
    }
    /* Away from its corners, a card's shape makes no difference. */
    if (DRAWS_SHAPED && (kind & ~(DRAW_BORDER | CARD_GRADIENT | DRAW_SHADOW | CARD_SHARP)) == CARD_SHAPED) {
        const ulong corners = rest & ~blocks_between_corners(c);
        if (!DRAWS_PAINTS && kind == CARD_SHAPED)
            SHADE(corners, CARD_SHAPED, false)
        else if (corners)
            open = shade_any_kind(pixels, open, (block_sets){corners, 0}, tile, launch, scene, *c);
        rest &= ~corners;
        kind &= ~(CARD_SHAPED | (c->radius - c->border >= 0.5f ? CARD_SHARP : 0));
    }
    if (kind & CARD_GRADIENT)
        SHADE(plain, CARD_GRADIENT, true)
    else
        SHADE(plain, 0, true)
    if (kind == USUAL_CURVE)
        SHADE(rest, USUAL_CURVE, false)
    else if (!DRAWS_AREAS && kind == CARD_GRADIENT)
        SHADE(rest, CARD_GRADIENT, false)
    else if ((kind & ~CARD_GRADIENT) == (DRAW_BORDER | USUAL_CURVE))
        SHADE(rest, DRAW_BORDER | USUAL_CURVE | (kind & CARD_GRADIENT), false)
    else if (kind == (DRAW_SHADOW | USUAL_CURVE))
        SHADE(rest, DRAW_SHADOW | USUAL_CURVE, false)
    else if (!DRAWS_AREAS && DRAWS_BODIES && (kind & ~CARD_SHARP) == TURNED_SHADOW)
        SHADE(rest, TURNED_SHADOW, false)
    else if (DRAWS_PAINTS && kind == GLYPH)
        SHADE(rest, GLYPH, false)
    else
        open = shade_any_kind(pixels, open, (block_sets){rest, sets.core}, tile, launch, scene, *c);
    return (progress){open, done.clear & ~touched, done.in_rows | covered};
}

INLINE progress shade_plainly(canvas *to, const progress done, const block_sets sets, const int2 tile,
                              const launch_data *launch, const store scene, const card *c) {
    const ulong open = shade_any_kind(
        to->pixels, done.open, (block_sets){sets.touched & done.open, sets.core}, tile, launch, scene, *c);
    return (progress){open, done.clear & ~sets.touched, done.in_rows};
}

/* The nodes of a sheet are the lanes of one block. */
#define NODES (HALF_TILE + NODE_STEP * (float4)(-1.0f, 0.0f, 1.0f, 0.0f))

typedef struct {
    block nodes;
    bool used, curved; /* if it is not curved, it is affine */
} sheet;

INLINE void fold_under(sheet *layers, const card *c) {
    const vf through = layers->nodes.through;
    put_under(&layers->nodes, uniform_colors(c->color), through);
    layers->used = true;
    if (!(c->flags & LAYER_VARIES))
        return;
    const float4 axes = c->varies.axes;
    vf t = c->varies.at.x + axes.x * ACROSS(NODES) + axes.z * DOWN(NODES);
    if (c->flags & LAYER_RADIAL)
        t = quick_norm(t, c->varies.at.y + axes.y * ACROSS(NODES) + axes.w * DOWN(NODES));
    if (DRAWS_PAINTS && DRAWS_CONICS && (c->flags & LAYER_CONIC))
        t = SMALL_ANGLE((c->varies.at.y + axes.y * ACROSS(NODES) + axes.w * DOWN(NODES)) / t);
    put_under(&layers->nodes, uniform_colors(c->varies.change), through * t);
    layers->curved |= (c->flags & LAYER_CURVED) || c->varies.change.w != 0.0f;
}

/* One channel along a row of blocks. */
INLINE parabola row_of(const vf nodes, const vf y) {
    const vf columns =
        parabola_at(through_three(ACROSS(nodes.s0123), ACROSS(nodes.s4567), ACROSS(nodes.s89ab)), y);
    return through_three(columns.s000044448888cccc, columns.s111155559999dddd, columns.s22226666aaaaeeee);
}

INLINE ulong lay_sheet(block *pixels, ulong open, const sheet *layers, const launch_data *launch) {
    const block n = layers->nodes;
    if (!layers->curved) {
#define SLOPES(node)                                                                                         \
    (colors) { n.r.node - n.r.s5, n.g.node - n.g.s5, n.b.node - n.b.s5, 0.0f }
        const colors along_x = scaled(SLOPES(s6), 1.0f / NODE_STEP),
                     along_y = scaled(SLOPES(s9), 1.0f / NODE_STEP);
        const colors first =
            add_scaled(add_scaled((colors){n.r.s5, n.g.s5, n.b.s5, 0.0f}, along_x, LANE_X - HALF_TILE),
                       along_y, LANE_Y - HALF_TILE);
        FOR_BLOCKS(open, {
            colors c = add_scaled(add_scaled(first, along_x, offset.x), along_y, offset.y);
            c.a = 1.0f - n.through;
            put_under(&current, c, current.through);
        })
        return open;
    }
#pragma unroll 1
    for (int row = 0; row < TILE_BLOCKS; row++) {
        const vf y = in_node_steps((float)(BLOCK * row) + LANE_Y);
        const parabola r = row_of(n.r, y), g = row_of(n.g, y), b = row_of(n.b, y),
                       a = row_of(1.0f - n.through, y);
        FOR_BLOCKS(open & 0xFFul << TILE_BLOCKS * row, {
            const vf x = in_node_steps(offset.x + LANE_X);
            put_under(&current,
                      (colors){parabola_at(r, x), parabola_at(g, x), parabola_at(b, x), parabola_at(a, x)},
                      current.through);
        })
    }
    return open;
}

/* An outline that crosses the tile ends the sheet. In that draw's core, though, it can be the sheet's last
 * layer, which saves a pass over those blocks; they are then taken out of `sets`. */
APART ulong lay_sheets(block *restrict pixels, const ulong open, const sheet *layers, const card *next,
                       block_sets *sets, const int2 tile, const launch_data *launch, const store scene) {
    sheet laid = *layers;
    ulong core = sets->core & sets->touched, left = 0;
    if (popcount(core) < TILE_BLOCKS)
        core = 0;
#pragma unroll 1
    for (ulong blocks = open & ~core;; blocks = open & core, core = 0) {
        left |= lay_sheet(pixels, blocks, &laid, launch);
        if (!core)
            return left;
        card layer = *next;
        if (make_smooth_layer(&layer, scene, convert_float2(tile))) {
            fold_under(&laid, &layer);
            sets->touched &= ~core;
        }
    }
}

enum { BATCH = 16, RECORDS_AHEAD = 2 };

/* A card's records follow its `detail`, and a body's outlines lie before that. */
INLINE void fetch_records(const store scene, __global const draw_data *draw) {
    enum { LINE = LINE_WORDS / 4 };
    __global const float4 *record = scene.data + draw->detail;
    FETCH_SOON(record);
    FETCH_SOON(record + LINE);
    if (is_card(draw->flags))
        return;
    FETCH_SOON(record - LINE);
    FETCH_SOON(record - 2 * LINE);
}

/* Lists about BATCH draws from `*word` on. Fetching them together hides the wait for memory. */
INLINE uint find_draws(uint *found, uint *word, __global const uint *column, __global const uint *row,
                       const launch_data *launch, __global const draw_data *draws) {
    uint count = 0;
    for (; *word < launch->line_words && count < BATCH; *word += BIN_CHUNK_WORDS) {
        const uint_lanes hits = {*(__global const uint16 *)(column + *word) &
                                 *(__global const uint16 *)(row + *word)};
        for (uint words = lane_bits(hits.all != 0); words; words &= words - 1) {
            const uint k = (uint)lowest_bit(words);
            for (uint bits = hits.at[k]; bits; bits &= bits - 1) {
                found[count] = 32 * (*word + k) + (uint)lowest_bit(bits);
                FETCH_SOON(numbered_draw(launch, draws, found[count]));
                count++;
            }
        }
    }
    return count;
}

/* What is folded, and when it is laid, never depends on `open`: a damaged block must match a full frame's. */
APART progress draw_tile(canvas *restrict to, progress done, const int2 tile,
                         const launch_data *restrict launch, const store scene,
                         __global const draw_data *draws, __global const uint *bins) {
    uint found[BATCH + 32 * BIN_CHUNK_WORDS];
    sheet layers = {clear_block()};
    vf through_sheets = 1.0f;
    uint word = 0, count = 0;
    for (uint i = 0; done.open; i++) {
        if (i == count) {
            count = find_draws(found, &word, column_bins(launch, bins, tile), row_bins(launch, bins, tile),
                               launch, draws);
            i = 0;
        }
        /* After the last draw, one more turn lays the sheet. */
        card c;
        block_sets sets = {0, 0};
        if (count) {
            __global const draw_data *draw = numbered_draw(launch, draws, found[i]);
            /* Draws with records mostly come together. */
            if ((draw->flags & DRAW_KINDS) && i + RECORDS_AHEAD < count)
                fetch_records(scene, numbered_draw(launch, draws, found[i + RECORDS_AHEAD]));
            const ulong bounded = blocks_touching(convert_int4(draw->bounds), tile);
            if (!layers.used && !(bounded & done.open))
                continue;
            c = load_card(scene, draw, convert_float2(tile));
            sets = blocks_of(&c, scene, draw, tile, bounded);
            if (!sets.touched)
                continue;
        }
        /* What cover_blocks can take is quicker to draw than to fold. */
        if (sets.core == ~0ul && (layers.used || !(c.flags & DRAW_OPAQUE) || !(c.flags & PLAIN_FILLS)) &&
            make_smooth_layer(&c, scene, convert_float2(tile))) {
            fold_under(&layers, &c);
            if (any_lane(through_sheets * layers.nodes.through >= 0.5f * launch->opaque_below))
                continue;
            sets.touched = 0;
        }
        if (layers.used) {
            done.open = lay_sheets(to->pixels, done.open, &layers, &c, &sets, tile, launch, scene);
            done.clear = 0;
            through_sheets *= layers.nodes.through;
            layers = (sheet){clear_block()};
        }
        if (!count)
            break;
        if (sets.touched & done.open)
            done = DRAWS_ONCE ? shade_plainly(to, done, sets, tile, launch, scene, &c)
                              : shade_blocks(to, done, sets, tile, launch, scene, &c);
    }
    return done;
}

ONCE void shade_band(SHADER_ARGUMENTS, const int band) {
    const store scene = {data, texels, tables};
    canvas blocks;
    for (int bit = 0; bit < TILE_BLOCKS * TILE_BLOCKS; bit++)
        blocks.pixels[bit] = clear_block();
    int2 tile = (launch.window.xy / TILE + (int2)(0, band)) * TILE;
    for (; tile.x < launch.window.z; tile.x += TILE) {
        const ulong wanted = blocks_touching(launch.window, tile);
        const bool by_rows = !(launch.flags & TARGET_FLOATS) && in_window(&launch, tile, TILE);
        const progress done = draw_tile(&blocks, (progress){wanted, by_rows ? wanted : 0, 0}, tile, &launch,
                                        scene, draws, bins);
        if (by_rows) {
            store_tile(&blocks, done, &launch, target, tile);
            continue;
        }
        for (ulong rest = wanted; rest; rest &= rest - 1) {
            const int bit = lowest_long_bit(rest);
            store_block(&blocks.pixels[bit], &launch, target, tile + block_offset(bit));
            blocks.pixels[bit] = clear_block();
        }
    }
    END_STREAM();
}

__kernel void shade_draws(SHADER_ARGUMENTS) {
    shade_band(launch, draws, bins, data, texels, tables, target, (int)get_global_id(0));
}

#endif
