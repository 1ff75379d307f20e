/*
 * How far two pictures may differ on this GL that would be the same on one that snaps positions to
 * 8 bits below the pixel, as llvmpipe does. Each figure is in 255ths, and is measured with no help
 * from sepglow. They need the rig's GL, and bind a framebuffer and a program.
 */
#ifndef TEST_PRECISION_H
#define TEST_PRECISION_H

/* A quad's corners snap to a grid, so two quads can show one picture up to a step apart. */
int vertex_slack(void);

/* A filter with finer weights passes on the noise in a coordinate, and may round the other way. */
int filter_slack(void);

#endif
