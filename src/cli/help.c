#include "cli/cli.h"

static const char usage[] =
    "Examples:\n"
    "  sepglow render ship.png -o out.png --glow 16 --glow-color lime --stroke 3\n"
    "  sepglow render title.png -o out.png --style gold\n"
    "  sepglow render card.png -o out.png --glow 12 --glow-color 0008 --glow-offset 4,6\n"
    "  sepglow render walk.png -o out.png --cell-size 16x16 --stroke 1 --stroke-shape square\n"
    "  sepglow render art/ -o glowing/ --glow 10 --breathe\n"
    "  sepglow atlas sheet.json -o outlined/ --stroke 2\n"
    "\n"
    "Usage:\n"
    "  sepglow render IN.png|DIR... -o OUT.png|DIR/ [options]  pictures and animations\n"
    "  sepglow atlas DATA -o DIR/ [options]                    an atlas or a bitmap font\n"
    "  sepglow compare IN.png -o SHEET.png [options]           the classic look, both ways\n"
    "  sepglow bench [IN.png] [--json] [--case NAME]...        time each effect on this GL\n"
    "  sepglow info | --version                                the GL in use and the limits\n"
    "\n";

static const char common[] =
    "Common options (effects are off unless named; lengths are in source pixels):\n"
    "  -o, --output PATH     a file, - for standard output, or a folder that ends in /\n"
    "  --glow R              a glow of radius R\n"
    "  --glow-color C        a CSS name or hex digits, with alpha if you like; default white\n"
    "  --glow-offset X,Y     move the glow; a dark one makes a drop shadow\n"
    "  --stroke W            an outline of width W\n"
    "  --stroke-color C      default black\n"
    "  --stroke-shape S      round (default); square or diamond for pixel art; ring12\n"
    "  --inner-glow R        a glow inside the edge\n"
    "  --fill RAMP           a colour, or a gradient such as 'white, gold', on the face\n"
    "  --bevel SIZE          light the edge as if it were raised\n"
    "  --layer               the effects after it are more, drawn beneath\n"
    "  --style FILE|NAME     options from a file, one to a line, or a built-in style:\n"
    "                        gold, ice, candy, neon, sticker, stone, glass or pixel\n"
    "  --cell-size WxH       treat each cell of a sheet by itself\n"
    "  --pad N               the margin on every side; default auto, which fits the effects\n"
    "  --scale N             draw larger; add --pixel-art to keep effects on the art's grid\n"
    "  --breathe             make the glow pulse, as a looping animated PNG\n"
    "\n";

static const char more[] =
    "More options, explained in sepglow(1) (defaults are shown first):\n"
    "  Glow        --glow-strength 2   --glow-intensity 1   --glow-additive 0\n"
    "              --glow-spread 0   --glow-kernel gaussian|grid\n"
    "              --glow-source alpha|stroke|color   --glow-knockout 1\n"
    "  Stroke      --stroke-position outside|center|inside   --stroke-hollow\n"
    "              --stroke-softness 0   --stroke-gap 0   --stroke-live   --threshold 0.5\n"
    "  Inner glow  --inner-glow-color white   --inner-glow-strength 2\n"
    "              --inner-glow-offset 0,0\n"
    "  Bevel       --bevel-shape smooth|chisel   --bevel-angle 315   --bevel-depth 1\n"
    "              --bevel-light-color ffffffbf   --bevel-shade-color 0009\n"
    "  Gradients   --glow-ramp, --stroke-ramp, --inner-glow-ramp\n"
    "              across the effect: 'white, gold 30%, red'   linear: '90deg, red, blue'\n"
    "  Sprite      --sprite show|hide|knockout   --tint white   --foreground white\n"
    "              --flash transparent\n"
    "  Picture     --background transparent   --filter linear|nearest\n"
    "              --premultiplied   --no-bleed   --input-alpha auto|straight|premultiplied\n"
    "  Sheets      --region X,Y,W,H   --cell-spacing 0   --cell-margin 0\n"
    "  Breathing   --frames 48   --period 3.14   --breathe-min 0\n"
    "              --breathe-curve classic|smooth   --steady\n"
    "  Animations  --frames-as apng|sheet|files\n"
    "  Atlases     --max-size 4096   --power-of-two   --only GLOB   --except GLOB\n"
    "  Cocos2d-x   --classic   --single-pass\n"
    "\n"
    "Exit status: 0 done, 1 failed, 2 bad usage.\n";

void print_help(void)
{
    printf("%s%s%s", usage, common, more);
}
