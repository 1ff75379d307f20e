#include "cli/atlas/alpha.h"

#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

/*
 * A premultiplied pixel has no channel above its alpha, but neither has a dark straight one. What
 * tells them apart is that premultiplied colour falls with alpha, while straight colour stays. So
 * this compares the brightest channel at each level of alpha with that at the higher levels.
 */
static bool follows_alpha(const uint8_t brightest[256])
{
    enum { COLOURED = 3, ROUNDING = 1, ONE_IN = 10 };
    size_t falls = 0, stays = 0;
    for (int low = 1; low < 255; low++) {
        for (int high = low * 3 / 2 + 1; high < 255 && brightest[low] >= COLOURED; high++) {
            int fallen = (brightest[high] * low + high / 2) / high;
            if (abs(brightest[low] - brightest[high]) <= ROUNDING)
                stays++;
            else
                falls += abs(brightest[low] - fallen) <= ROUNDING + fallen / ONE_IN;
        }
    }
    return falls > stays;
}

/* Frames vote, not pixels: one large additive flame must not outweigh the rest of a skeleton. */
void vote_on_alpha(alpha_votes *votes, const sepglow_image *page, sepglow_rect area)
{
    enum { STRAY_ONE_IN = 100 };
    size_t soft = 0, above = 0;
    uint8_t at_level[256] = {0};
    for (int y = 0; y < area.height; y++) {
        const uint8_t *p = image_pixel(page, area.x, area.y + y);
        for (int x = 0; x < area.width; x++, p += 4) {
            uint8_t brightest = MAX(p[0], MAX(p[1], p[2]));
            soft += p[3] > 0 && p[3] < 255;
            above += brightest > p[3] + 1;
            at_level[p[3]] = MAX(at_level[p[3]], brightest);
        }
    }
    votes->straight += above * STRAY_ONE_IN > soft;
    votes->premultiplied += above == 0 && follows_alpha(at_level);
}

/*
 * ALPHA_AUTO if the pixels fit both. Some frames of a straight page are dark by chance, and some
 * of a premultiplied one are additive, but in real atlases neither is near these shares.
 */
static uint32_t verdict_of(alpha_votes votes)
{
    if (votes.premultiplied > 0 && votes.premultiplied >= 2 * votes.straight)
        return ALPHA_PREMULTIPLIED;
    return votes.straight > votes.premultiplied ? ALPHA_STRAIGHT : ALPHA_AUTO;
}

static const char *name_of(bool premultiplied)
{
    return premultiplied ? "premultiplied" : "straight";
}

static void warn_if_contradicted(const atlas_page *page, const char *path, alpha_votes votes)
{
    if (verdict_of(votes) == (page->premultiplied ? ALPHA_STRAIGHT : ALPHA_PREMULTIPLIED))
        report(0,
               "warning: %s is read with %s alpha, as %s %s, but its pixels look %s: if they are, "
               "add --input-alpha %s",
               page->file.path, name_of(page->premultiplied), path,
               page->states_alpha ? "says" : "implies", name_of(!page->premultiplied),
               name_of(!page->premultiplied));
}

void decide_alpha(atlas *a, const char *path, const alpha_votes *votes, uint32_t given)
{
    /* A game blends all pages of an atlas in one way, so those in doubt are judged together. */
    alpha_votes together = {0};
    size_t in_doubt = 0;
    for (size_t i = 0; i < a->page_count; i++) {
        atlas_page *page = &a->pages[i];
        if (given != ALPHA_AUTO) {
            page->premultiplied = given == ALPHA_PREMULTIPLIED && !page->is_coverage;
        } else if (page->states_alpha || !a->often_premultiplied) {
            warn_if_contradicted(page, path, votes[i]);
        } else {
            together.straight += votes[i].straight;
            together.premultiplied += votes[i].premultiplied;
            in_doubt++;
        }
    }
    if (in_doubt == 0)
        return;
    uint32_t verdict = verdict_of(together);
    for (size_t i = 0; i < a->page_count; i++)
        if (!a->pages[i].states_alpha)
            a->pages[i].premultiplied = verdict == ALPHA_PREMULTIPLIED;
    if (verdict == ALPHA_AUTO)
        report(0,
               "warning: %s has no pma line, and its pixels fit both kinds of alpha: it is read as "
               "straight, so add --input-alpha premultiplied if your game blends it that way",
               path);
    else
        report(0, "%s has no pma line: its pixels show that its alpha is %s", path,
               name_of(verdict == ALPHA_PREMULTIPLIED));
}

bool holds_coverage(const atlas_page *page, const sepglow_image *image)
{
    if (!image->lacked_alpha && !page->ignores_alpha)
        return false;
    const uint8_t *end = image_pixel(image, 0, image->height);
    for (const uint8_t *p = image->pixels; p < end; p += 4)
        if (p[0] != p[1] || p[0] != p[2] || p[3] != 255)
            return false;
    return true;
}

void coverage_to_alpha(sepglow_image *image)
{
    const uint8_t *end = image_pixel(image, 0, image->height);
    for (uint8_t *p = image->pixels; p < end; p += 4) {
        p[3] = p[0];
        memset(p, 255, 3);
    }
    image->lacked_alpha = false;
}
