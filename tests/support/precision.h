/*
 * How much less exact this GL is than one with 8 bits below the pixel, as llvmpipe has. ES 2.0
 * promises only 4 in rasterising, and none in filtering. Each is in 255ths of a hard edge, and is
 * measured with no help from sepglow. They need the rig's GL, and bind a framebuffer and a program.
 */
#ifndef TEST_PRECISION_H
#define TEST_PRECISION_H

/* A quad's corners snap to a grid, so two quads can show one picture up to a step apart. */
int vertex_slack(void);

/* A bilinear sample is off by an amount that depends on where in its texture it lies. */
int filter_slack(void);

#endif
