#include "cli/cli.h"

static const char examples[] =
    "Examples:\n"
    "  sepglow render ship.png -o out.png --glow 16 --glow-color lime --stroke 3\n"
    "  sepglow render card.png -o out.png --glow 12 --glow-color '#0008' --glow-offset 4,6\n"
    "  sepglow render walk.png -o out.png --cell-size 16x16 --stroke 1 --stroke-shape square\n"
    "  sepglow render art/*.png -o glowing/ --glow 10 --breathe\n"
    "  sepglow compare title.png -o sheet.png\n"
    "\n"
    "Usage:\n"
    "  sepglow render IN.png... -o OUT.png|DIR/ [options]  draw glows and outlines\n"
    "  sepglow compare IN.png -o SHEET.png [options]       the classic look by both methods\n"
    "  sepglow bench [IN.png] [--json] [--case NAME]...    time each effect on this GL\n"
    "  sepglow info                                        show the GL in use and the limits\n"
    "  sepglow --version\n"
    "\n";

static const char effects[] =
    "Effects (off unless named; lengths are in source pixels and may be fractional):\n"
    "  --glow R                  outer glow of radius 0 to 512\n"
    "  --glow-color C            default white\n"
    "  --glow-strength S         0 to 1000; default 2\n"
    "  --glow-intensity I        0 to 1; default 1\n"
    "  --glow-additive F         0 (default) covers the background, 1 only adds light\n"
    "  --glow-kernel K           gaussian (default) or grid\n"
    "  --glow-spread W           grow the shape first, by 0 to 256\n"
    "  --glow-offset X,Y         move the glow, for a drop shadow\n"
    "  --inner-glow R            glow inside the edge, of radius 0 to 512\n"
    "  --inner-glow-color C      default white\n"
    "  --inner-glow-strength S   0 to 1000; default 2\n"
    "  --stroke W                outline of width 0 to 256\n"
    "  --stroke-color C          default black\n"
    "  --stroke-shape S          round (default), ring12, square or diamond\n"
    "  --stroke-position P       outside (default), center or inside\n"
    "  --stroke-hollow           no fill under the sprite, for glass (round only)\n"
    "  --threshold T             the alpha where the shape starts; default 0.5\n"
    "  --classic                 the Cocos2d-x look; by itself, glow 10 and stroke 5\n"
    "  --single-pass             the slow 100-sample method; implies --classic\n"
    "  --layer                   the effects after it are more outer ones, drawn beneath\n"
    "\n";

static const char picture[] =
    "Picture:\n"
    "  -o, --output PATH         a file, or a folder, which is made if its name ends in /\n"
    "  --tint C                  multiply everything\n"
    "  --foreground C            multiply the sprite's colour\n"
    "  --sprite M                show (default), hide or knockout\n"
    "  --background C            default transparent\n"
    "  --pad auto|N              the margin on every side; auto (default) fits the effects\n"
    "  --scale N                 draw at 1 to 64 times the size\n"
    "  --filter F                for --scale: linear (default) or nearest\n"
    "  --region X,Y,W,H          use one frame of an atlas\n"
    "  --cell-size WxH           treat each cell of a sheet by itself\n"
    "  --premultiplied           write premultiplied pixels\n"
    "  --pixel-art               make effects before --scale, on the art's own grid\n"
    "  --no-bleed                leave clear pixels black\n"
    "  --max-size N              atlas: the largest side of a page; default 4096\n"
    "  --power-of-two            atlas: pages have sides that are powers of two\n"
    "  --breathe                 write one breath of the glow as a looping animated PNG\n"
    "  --frames N                of the breath; default 48\n"
    "  --period SECONDS          of the breath; default 3.14\n"
    "\n"
    "A colour is a CSS name, #rgb, #rgba, #rrggbb or #rrggbbaa; the # is optional.\n"
    "A path of - is standard input or output.\n"
    "Exit status: 0 done, 1 failed, 2 bad usage. See also sepglow(1).\n";

void print_help(void)
{
    printf("%s%s%s", examples, effects, picture);
}
