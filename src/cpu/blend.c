#include "cpu/blend.h"

static void lay_rows(float *restrict r, float *restrict g, float *restrict b, float *restrict a,
                     const struct run_coat *coat, const float *light, int count)
{
    sepglow_color plain = coat->tones.plain;
    if (coat->tones.is_plain) {
        for (int i = 0; i < count; i++) {
            float alpha = plain.a * coat->cover[i], open = 1 - alpha;
            r[i] = plain.r * light[i] + r[i] * open;
            g[i] = plain.g * light[i] + g[i] * open;
            b[i] = plain.b * light[i] + b[i] * open;
            a[i] = alpha + a[i] * open;
        }
        return;
    }
    for (int i = 0; i < count; i++) {
        float alpha = coat->tones.rows[3][i] * coat->cover[i], open = 1 - alpha;
        r[i] = coat->tones.rows[0][i] * light[i] + r[i] * open;
        g[i] = coat->tones.rows[1][i] * light[i] + g[i] * open;
        b[i] = coat->tones.rows[2][i] * light[i] + b[i] * open;
        a[i] = alpha + a[i] * open;
    }
}

void lay_coat(run_colors under, int at, const struct run_coat *coat, const float *light, int count)
{
    lay_rows(under[0] + at, under[1] + at, under[2] + at, under[3] + at, coat, light, count);
}

/* Replaces one channel of the coat by its blend with the face, as far as the face is there. */
static void blend_channel(float *restrict color, const float *restrict color_alpha,
                          const float *restrict face, const float *restrict face_alpha,
                          const float *restrict alpha, uint32_t mode, int count)
{
    /* Products with 0 and 1 choose the mode, which keeps branches out of the loop. */
    float multiply = (float)(mode == MIX_MULTIPLY), screen = (float)(mode == MIX_SCREEN);
    float overlay = (float)(mode == MIX_OVERLAY), add = (float)(mode == MIX_ADD);
    for (int i = 0; i < count; i++) {
        float b = saturate(face[i] / MAX(face_alpha[i] * alpha[i], 1e-12f));
        float c = saturate(color[i] / MAX(color_alpha[i], 1e-12f));
        float blended = multiply * b * c + screen * (b + c - b * c) + add * MIN(b + c, 1) +
                        overlay * (b <= 0.5f ? 2 * b * c : 1 - 2 * (1 - b) * (1 - c));
        color[i] = (c + (blended - c) * face_alpha[i]) * color_alpha[i];
    }
}

void blend_coat(run_colors face, int at, struct run_coat *coat, const float *alpha, uint32_t mode,
                int count)
{
    if (mode != MIX_NORMAL)
        spell_out_tones(&coat->tones, count);
    for (int c = 0; c < 3 && mode != MIX_NORMAL; c++)
        blend_channel(coat->tones.rows[c], coat->tones.rows[3], face[c] + at, face[3] + at,
                      alpha + at, mode, count);
    for (int i = 0; i < count; i++)
        coat->light[i] = coat->cover[i] * alpha[at + i];
    lay_coat(face, at, coat, coat->light, count);
}
